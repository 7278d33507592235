// Shows the view that the address names.
//
// A view is `async function (page, ...groups of its path)`. It draws with `page.show(...nodes)` as often as
// it likes, and `page.signal` is aborted when it is left. What it throws is shown as an error page.

import bring from "./bring.js";
import { h, patch } from "./dom.js";
import game from "./game.js";
import games from "./games.js";
import { icon } from "./icons.js";
import live from "./live.js";
import { player, players } from "./players.js";
import { puzzles, solving } from "./puzzles.js";
import review from "./review.js";
import settings from "./settings.js";
import { overlay, watch } from "./watch.js";
import { button, closeSheet, empty, toast } from "./widgets.js";
import { _, loadWords } from "./words.js";

// A view belongs to the tab that its path begins with.
const VIEWS = [
  [/^live$/, live],
  [/^games$/, games],
  [/^games\/(\d+)$/, game],
  [/^games\/(\d+)\/review$/, review],
  [/^players$/, players],
  [/^players\/(\d+)$/, player],
  [/^puzzles$/, puzzles],
  [/^puzzles\/(own|reversi|backgammon)\/([\w-]+)$/, solving],
  [/^bring$/, bring],
  [/^settings$/, settings],
];
const tabs = () => [
  ["live", "play", _("Live")],
  ["games", "list", _("Games")],
  ["players", "person", _("Players")],
  ["puzzles", "bulb", _("Puzzles")],
  ["bring", "upload", _("Bring")],
  ["settings", "sliders", _("Settings")],
];

const main = document.querySelector("main");
const guestsGame = location.pathname === "/game" && parseInt(new URLSearchParams(location.search).get("key"));
let visit = new AbortController();

async function open(view, ...groups) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const show = (...nodes) => signal.aborted || patch(main, ...nodes);
  closeSheet();
  main.replaceChildren(h("div", { class: "spinner", role: "progressbar", "aria-label": _("Loading…") }));
  scrollTo(0, 0);
  try {
    await view({ show, signal }, ...groups);
  } catch (error) {
    show(empty("warning", error.message, "", button(_("Try again"), () => location.reload())));
  }
}

function route() {
  const path = location.hash.slice(2) || (guestsGame ? `games/${guestsGame}` : "live");
  const [pattern, view] = VIEWS.find(([pattern]) => pattern.test(path)) ?? [/^/, nowhere];
  if (!guestsGame) drawTabs(path);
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

const spectating = { "/watch": watch, "/overlay": overlay }[location.pathname];
document.body.className = spectating?.name ?? (guestsGame ? "guest" : "owner");
await loadWords();
document.title = _("Tabletop companion");
if (spectating) {
  open(spectating);
} else {
  addEventListener("hashchange", () => {
    route();
    main.focus({ preventScroll: true });
  });
  route();
}
