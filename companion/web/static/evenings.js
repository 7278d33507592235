// Events, such as club nights: their standings and matches, and entering a result from another board.

import { get, post } from "./api.js";
import { h } from "./dom.js";
import { row } from "./games.js";
import { askName, offeringNames } from "./players.js";
import * as w from "./widgets.js";
import { _ } from "./words.js";

const address = (name) => `#/games/events/${encodeURIComponent(name)}`;

export async function evenings(page) {
  async function begin(name) {
    await post("settings", { key: "event", value: name });
    location.hash = address(name);
  }
  const tile = ([name, note]) => w.button(name, address(name), { picture: "chart", note });
  page.show(
    w.heading(_("Events"), "", "#/games", w.button(_("New event"), () => askName(_("New event"), "", begin), { picture: "plus" })),
    h("div", { class: "rows many" }, (await get("events")).map(tile)),
    h("p", { class: "quiet" }, _("Games belong to the event that is named in the settings.")),
  );
}

export async function evening(page, encoded) {
  const name = decodeURIComponent(encoded);
  let game = "backgammon";

  async function load() {
    const { note, tables, matches } = await get(`event?${new URLSearchParams({ name })}`);
    game = matches[0]?.game ?? game;
    page.show(
      w.heading(name, note, "#/games/events"),
      tables.length ? tables.map(standings) : w.empty("chart", _("No results yet")),
      w.button(_("Enter a result"), enter, { picture: "pencil", class: "primary" }),
      h("ul", { class: "games" }, matches.map(row)),
    );
  }

  function enter() {
    let saving = false;
    async function onsubmit(event) {
      event.preventDefault();
      if (saving) return;
      saving = true;
      const { white, black, ...names } = Object.fromEntries(new FormData(event.target));
      await post("event", { ...names, event: name, game, score: [white, black].map(Number) }).finally(() => (saving = false));
      w.closeSheet();
      await load();
    }
    const named = (key, label) => w.field(label, h("input", { name: key, maxlength: 60, required: true, ...offeringNames(key) }));
    const score = (key, label) => w.field(label, h("input", { name: key, type: "number", min: 0, max: 100, required: true }));
    const games = ["backgammon", "reversi"].map((each) => [each, w.gameName(each)]);
    w.sheet(_("Enter a result"), () =>
      h(
        "form",
        { class: "stack", onsubmit },
        h("div", { class: "pair" }, named("white_name", _("White's name")), named("black_name", _("Black's name"))),
        h("div", { class: "pair" }, score("white", _("White's score")), score("black", _("Black's score"))),
        w.field(_("Game"), w.select(games, game, (chosen) => (game = chosen))),
        h("button", { class: "primary" }, _("Save")),
      ),
    );
  }

  await load();
}

function standings({ game, columns, rows }) {
  const line = ({ place, name, figures }) => h("tr", {}, h("th", {}, `${place}. `, h("bdi", {}, name)), figures.map((each) => h("td", {}, each)));
  return h("table", { class: "card standings" }, h("tr", {}, [game, ...columns].map((each) => h("th", {}, each))), rows.map(line));
}
