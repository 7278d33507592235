// The list of stored games.

import { get } from "./api.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { button, downloadWarning, empty, heading, joined, sheet } from "./widgets.js";
import { _ } from "./words.js";

let search = ""; // kept while a game is looked at

export default async function (page) {
  let games = [];

  async function load(offset) {
    const asked = search;
    const found = await get(`games?${new URLSearchParams({ search, offset })}`);
    if (asked !== search) return;
    games = [...games.slice(0, offset), ...found.games];
    if (!found.count && !search) return page.show(heading(_("Games")), none(), tools());
    page.show(
      heading(_("Games"), "", null, button(_("Back up all"), backUp, { picture: "download" })),
      tools(),
      h("label", { class: "search" }, icon("search"), searchBox()),
      found.count ? h("ul", { class: "games" }, games.map(row)) : empty("search", _("No game matches that")),
      games.length < found.count && button(_("Older"), () => load(games.length)),
    );
  }

  function searchBox() {
    function oninput(event) {
      search = event.target.value;
      return load(0);
    }
    const hint = _("Search by player, event or date");
    return h("input", { type: "search", value: search, placeholder: hint, "aria-label": hint, oninput });
  }

  await load(0);
}

const tools = () =>
  h("div", { class: "pair" }, button(_("Events"), "#/games/events", { picture: "chart" }), button(_("Study a position"), "#/study", { picture: "search" }));

function backUp() {
  sheet(_("Back up all"), () => [
    h("p", {}, _("The games, settings and pictures come as one zip file.")),
    downloadWarning(),
    button(_("Download"), "/backup.zip", { class: "primary", picture: "download", download: true }),
  ]);
}

function none() {
  const upload = button(_("Upload a film or a file"), "#/upload", { class: "primary", picture: "upload" });
  return empty("list", _("No games yet"), _("Every game is saved as you play."), upload);
}

export function row({ id, game, title, kind, day, event, extent, score, finished, doubts }) {
  const tags = [
    doubts > 0 && h("span", { class: "tag doubt" }, _("{count} to check", { count: doubts })),
    !finished && h("span", { class: "tag" }, _("unfinished")),
  ];
  return h(
    "li",
    {},
    h(
      "a",
      { href: `#/games/${id}` },
      h("span", { class: `emblem ${game}` }, icon(game === "reversi" ? "discs" : "die")),
      h(
        "span",
        { class: "lines grow" },
        h("b", {}, title),
        h("small", {}, joined(`#${id}`, event || kind, extent, day)),
      ),
      h("span", { class: "lines end" }, score && h("b", {}, score), tags),
    ),
  );
}
