// Shows the view that the address names.
//
// A view is `async function (page, ...groups of its path)`. It draws with `page.show(...nodes)` as often as
// it likes, and `page.signal` is aborted when it is left. What it throws is shown as an error page.
// While it sets `page.unsaved`, leaving it is asked about first.

import { h, patch } from "./dom.js";
import { evening, evenings } from "./evenings.js";
import game from "./game.js";
import games from "./games.js";
import { icon } from "./icons.js";
import live from "./live.js";
import { player, players } from "./players.js";
import { puzzles, solving } from "./puzzles.js";
import review from "./review.js";
import settings from "./settings.js";
import { chooseStudy, studyGame, studyPosition, studySeen } from "./study.js";
import { dropDoubleTap } from "./taps.js";
import upload from "./upload.js";
import { overlay, watch } from "./watch.js";
import { askFirst, button, closeSheet, empty, toast } from "./widgets.js";
import { _, loadWords } from "./words.js";

// A view belongs to the tab that its path begins with, and a study to Games.
const VIEWS = [
  [/^live$/, live],
  [/^games$/, games],
  [/^games\/(\d+)$/, game],
  [/^games\/(\d+)\/review$/, review],
  [/^games\/events$/, evenings],
  [/^games\/events\/(.+)$/, evening],
  [/^players$/, players],
  [/^players\/(\d+)$/, player],
  [/^puzzles$/, puzzles],
  [/^puzzles\/(own|reversi|backgammon)\/([\w-]+)$/, solving],
  [/^study$/, chooseStudy],
  [/^study\/seen$/, studySeen],
  [/^study\/position\/(.+)$/, studyPosition],
  [/^study\/games\/(\d+)(?:\/line\/(\d+)|\/position\/(.+))?$/, studyGame],
  [/^upload$/, upload],
  [/^settings$/, settings],
];
const tabs = () => [
  ["live", "play", _("Live")],
  ["games", "list", _("Games")],
  ["players", "person", _("Players")],
  ["puzzles", "bulb", _("Puzzles")],
  ["upload", "upload", _("Upload")],
  ["settings", "sliders", _("Settings")],
];

const main = document.querySelector("main");
const guestsGame = location.pathname === "/game" && parseInt(new URLSearchParams(location.search).get("key"));
let visit = new AbortController();
let page = {};

async function open(view, ...groups) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const show = (...nodes) => signal.aborted || patch(main, ...nodes);
  closeSheet();
  main.replaceChildren(h("div", { class: "spinner", role: "progressbar", "aria-label": _("Loading…") }));
  scrollTo(0, 0);
  try {
    await view((page = { show, signal, hash: location.hash }), ...groups);
  } catch (error) {
    show(empty("warning", error.message, "", button(_("Try again"), () => location.reload())));
  }
}

function route() {
  const path = location.hash.slice(2) || (guestsGame ? `games/${guestsGame}` : "live");
  const [pattern, view] = VIEWS.find(([pattern]) => pattern.test(path)) ?? [/^/, nowhere];
  if (!guestsGame) drawTabs(path.replace(/^study/, "games"));
  open(view, ...path.match(pattern).slice(1));
}

function drawTabs(path) {
  patch(
    document.querySelector("nav"),
    h("span", { class: "brand" }, h("img", { src: "/static/icon.svg", alt: "" }), _("Tabletop companion")),
    tabs().map(([name, picture, label]) =>
      h("a", { href: `#/${name}`, "aria-current": path.startsWith(name) && "page" }, icon(picture), label),
    ),
  );
}

function nowhere(page) {
  page.show(empty("search", _("There is no such page.")));
}

// So a button's handler need not catch what the server refuses.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  toast(event.reason.message, "bad");
});

addEventListener("click", dropDoubleTap, { capture: true });
addEventListener("beforeunload", (event) => page.unsaved && event.preventDefault());

function leave() {
  const wanted = location.hash;
  if (page.unsaved) {
    history.replaceState(null, "", page.hash);
    return askFirst(_("Leave without saving?"), _("Your changes are not saved yet, and will be lost."), _("Leave"), () => {
      page.unsaved = false;
      location.hash = wanted;
    });
  }
  route();
  main.focus({ preventScroll: true });
}

const spectating = { "/watch": watch, "/overlay": overlay }[location.pathname];
document.body.className = spectating?.name ?? (guestsGame ? "guest" : "owner");
await loadWords();
document.title = _("Tabletop companion");
if (spectating) {
  open(spectating);
} else {
  addEventListener("hashchange", leave);
  route();
}
