// Puzzles: a person's own mistakes, and easy ones for each lesson. The companion judges every tap.

import { get, post } from "./api.js";
import { board, die } from "./board.js";
import { h } from "./dom.js";
import { button, dock, empty, gameName, heading } from "./widgets.js";
import { _ } from "./words.js";

const LISTED = 8;
const GUEST = 0;

export async function puzzles(page) {
  const [people, lessons] = await Promise.all([get("players"), get("puzzles")]);
  const list = (title, note, buttons) =>
    h("section", { class: "card stack" }, h("h2", {}, title), h("small", {}, note), h("div", { class: "tiles" }, buttons));
  page.show(
    heading(_("Puzzles")),
    list(
      _("Your own mistakes"),
      _("Mistakes from your games become puzzles, and come back until you have solved them."),
      [...people.slice(0, LISTED), { id: GUEST, name: _("Guest") }].map(({ id, name }) => button(name, `#/puzzles/own/${id}`, { picture: "person" })),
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
}

export async function solving(page, kind, which) {
  let state = await (kind === "own" ? post(`players/${which}/puzzles`, {}) : post("puzzles", { lesson: `${kind}/${which}` }));
  let last = Promise.resolve();

  // A checker takes two quick taps, so each waits for the one before. One that a verdict has overtaken is dropped.
  function give({ action }) {
    const { step, phase } = state.lesson;
    async function send() {
      if (state.lesson?.step !== step || state.lesson.phase !== phase) return;
      state = await post("puzzles/give", { scene: state.scene, action });
      draw(state.lesson);
    }
    return (last = last.then(send, send));
  }

  function draw(lesson) {
    if (!lesson) {
      const why = _("Mistakes from your games become puzzles, and come back until you have solved them.");
      return page.show(heading(_("Puzzles"), "", "#/puzzles"), empty("star", _("Nothing to solve just now"), why));
    }
    const offer = (choice, main) => button(choice.label, () => give(choice), { class: main && "primary" });
    const offers = [
      lesson.options.map((each) => offer(each, true)),
      lesson.actions.map((each) => offer(each, each.action === "next")),
      lesson.hint && offer(lesson.hint),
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
  draw(state.lesson);
}
