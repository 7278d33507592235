// Puzzles: a person's own mistakes, and easy ones for each lesson. The companion judges every tap.

import { get, post, sleep } from "./api.js";
import { board, die } from "./board.js";
import { h } from "./dom.js";
import { ofPosition } from "./study.js";
import { button, dock, empty, gameName, heading } from "./widgets.js";
import { _ } from "./words.js";

const LISTED = 12;
const POLL_MS = { analysing: 3000, waiting: 30000 };
const GUEST = 0;

export async function puzzles(page) {
  const [people, lessons] = await Promise.all([get("players"), get("puzzles")]);
  const list = (title, note, buttons, search) =>
    h("section", { class: "card stack" }, h("h2", {}, title), h("small", {}, note), search, h("div", { class: "tiles" }, buttons));
  const searching = () => h("input", { type: "search", "aria-label": _("Search"), placeholder: _("Search"), oninput: (event) => draw(event.target.value) });
  // Whoever has typed a whole name finds it first, however many others contain it.
  const found = (text) =>
    people
      .filter(({ name }) => name.toLowerCase().includes(text))
      .sort((one, other) => (other.name.toLowerCase() === text) - (one.name.toLowerCase() === text));
  const draw = (search = "") =>
    page.show(
      heading(_("Puzzles")),
      list(
        _("Your own mistakes"),
        _("Mistakes from your games become puzzles, and come back until you have solved them."),
        [...found(search.trim().toLowerCase()).slice(0, LISTED), { id: GUEST, name: _("Guest") }].map(({ id, name }) =>
          button(name, `#/puzzles/own/${id}`, { picture: "person" }),
        ),
        people.length > LISTED && searching(),
      ),
      h(
        "div",
        { class: "compared" },
        ["reversi", "backgammon"].map((game) =>
          list(
            gameName(game),
            _("Easy ones, for each lesson"),
            lessons.filter((each) => each.game === game).map(({ name, title }, nth) => button(`${nth + 1}. ${title}`, `#/puzzles/${name}`)),
          ),
        ),
      ),
    );
  draw();
}

/** Says what is coming until a person has a puzzle to solve. False if none is, or the page is left. */
async function untilDue(page, id) {
  while (!page.signal.aborted) {
    const { name, due, coming, analysing } = await get(`players/${id}/puzzles`);
    if (due) return true;
    const why = coming || _("Mistakes from your games become puzzles, and come back until you have solved them.");
    page.show(heading(_("Puzzles"), name, "#/puzzles"), empty(coming ? "clock" : "star", _("Nothing to solve just now"), why));
    if (!coming) break;
    await sleep(analysing ? POLL_MS.analysing : POLL_MS.waiting);
  }
  return false;
}

export async function solving(page, kind, which) {
  if (kind === "own" && !(await untilDue(page, which))) return;
  let state = await (kind === "own" ? post(`players/${which}/puzzles`, {}) : post("puzzles", { lesson: `${kind}/${which}` }));
  let last = Promise.resolve();

  // A checker takes two quick taps, so each waits for the one before. One that a verdict has overtaken is dropped.
  function give({ action }) {
    const { step, phase } = state.lesson;
    async function send() {
      if (state.lesson?.step !== step || state.lesson.phase !== phase) return;
      state = await post("puzzles/give", { scene: state.scene, action });
      await draw(state.lesson);
    }
    return (last = last.then(send, send));
  }

  function draw(lesson) {
    if (!lesson) return solving(page, kind, which);
    const offer = (choice, main) => button(choice.label, () => give(choice), { class: main && "primary" });
    const offers = [
      lesson.options.map((each) => offer(each, true)),
      lesson.actions.map((each) => offer(each, each.action === "next")),
      lesson.hint && offer(lesson.hint),
      lesson.position && button(_("Study"), ofPosition(lesson.position)),
    ];
    const spots = lesson.spots.some(({ offered }) => offered) ? lesson.spots : [];
    page.show(
      heading(lesson.title, lesson.count, "#/puzzles"),
      h(
        "div",
        { class: "compared puzzle" },
        h("div", { class: "stack" }, board(lesson.board, lesson.colours, spots, give), h("div", { class: "rolled" }, lesson.dice.map(die))),
        h("div", { class: `card verdict ${lesson.phase}`, role: "status" }, h("h2", {}, lesson.heading), h("p", {}, lesson.text)),
      ),
      dock(h("div", { class: "options" }, offers)),
    );
  }
  await draw(state.lesson);
}
