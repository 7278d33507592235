// Puzzles: a person's own mistakes, and easy ones for each lesson. The companion judges every tap.

import { get, post } from "./api.js";
import { board } from "./board.js";
import { h } from "./dom.js";
import { rolled } from "./review.js";
import { button, empty, gameName, heading } from "./widgets.js";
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
  let taps = Promise.resolve(); // one after another, however fast they come

  function give(given) {
    const done = taps.then(async () => draw((state = await post(`puzzles/${state.number}`, given))));
    taps = done.catch(() => {});
    return done;
  }

  function draw({ view, colours }) {
    if (!view) {
      const why = _("Mistakes from your games become puzzles, and come back until you have solved them.");
      return page.show(heading(_("Puzzles"), "", "#/puzzles"), empty("star", _("Nothing to solve just now"), why));
    }
    const labels = { next: view.phase === "wrong" ? _("Try again") : _("Next"), hint: _("Hint"), end_turn: _("Done"), again: _("Put back") };
    const square = ([row, column]) => view.diagram.across[column] + view.diagram.down[row];
    const verdict = { right: _("Right!"), wrong: _("Not quite") }[view.phase];
    page.show(
      heading(view.title, `${view.step}/${view.steps}`, "#/puzzles"),
      h(
        "div",
        { class: "compared puzzle" },
        h("div", { class: "stack" }, board(view.diagram, colours, view.places.length ? (place) => give({ place }) : null, square), rolled(state.dice)),
        h(
          "div",
          { class: "stack" },
          h("div", { class: `card verdict ${view.phase}`, role: "status" }, verdict && h("h2", {}, verdict), h("p", {}, view.text)),
          view.options.length > 0 && h("div", { class: "pair" }, view.options.map((label, option) => button(label, () => give({ option }), { class: "primary" }))),
          h("div", { class: "options" }, view.actions.map((action) => button(labels[action], () => give({ action }), { class: action === "next" && "primary" }))),
        ),
      ),
    );
  }
  draw(state);
}
