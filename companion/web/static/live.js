// The game in play with its buttons and menu. The scene says what each of them does.

import { follow, get, post, remove, sleep } from "./api.js";
import { board, die, faces } from "./board.js";
import { h } from "./dom.js";
import { cards, message, table, trouble } from "./scene.js";
import { heededFrom } from "./taps.js";
import * as w from "./widgets.js";
import { _ } from "./words.js";

const CAMERA_MS = 400;
let live = null; // the server's latest message
let holding = null; // the signal of the stream that stops the clock

export default async function (page) {
  await follow("live", page.signal, (message, lost) => {
    const fresh = message?.notices.find((text) => !live?.notices.includes(text));
    live = message;
    page.show(trouble(lost), live && (live.scene ? playing(live.scene) : live.setting_out ? settingOut(live.setting_out) : waiting()));
    if (fresh && live.scene) w.toast(fresh, "bad");
    if (live?.scene) w.redrawSheet();
  });
}

const notices = () => live.notices.map((text) => w.banner("", "warning", text));

function waiting() {
  const advice = live.camera ? _("Set out the pieces under the camera.") : _("Start one here, or upload a film of one.");
  const camera = live.camera && w.button(_("Camera"), DESTINATIONS.camera, { picture: "camera" });
  return [w.empty("die", _("No game just now"), advice, w.button(_("New game"), newGame, { class: "primary" }), camera), notices()];
}

function settingOut({ title, heading, text, board: picture, colours }) {
  const offers = [w.button(_("Use the screen"), () => post("setting-out/screen")), w.button(_("Not now"), () => remove("setting-out"))];
  return [
    w.heading(title),
    h(
      "div",
      { class: "compared puzzle" },
      board(picture, colours),
      h("div", { class: "stack" }, h("div", { class: "card", role: "status" }, h("h2", {}, heading), h("p", {}, text)), h("div", { class: "pair" }, offers)),
    ),
  ];
}

function playing(scene) {
  const record = live.id && scene.over && w.button(_("Check and download"), `#/games/${live.id}`, { class: "primary", picture: "download" });
  const faults = live.notices.length > 0 && w.iconButton("warning", _("Notices"), () => w.sheet(_("Notices"), notices));
  return [
    w.heading(w.gameName(scene.game), scene.match, null, faults, w.button(_("Menu"), menu, { picture: "menu" })),
    h(
      "div",
      { class: "table" },
      cards(scene),
      table(scene, (spot) => perform(scene, spot.action)),
      h("div", { class: "side stack" }, buttons(scene), message(scene), record),
    ),
  ];
}

function buttons(scene) {
  const names = { white: scene.cards[0].name, black: scene.cards[1].name, cube: _("Cube"), help: _("Help") };
  // An idle button keeps its place, so that no other slides under a finger.
  function key([name, choice]) {
    const from = heededFrom(name, choice);
    const tap = (event) => event.timeStamp >= from && perform(scene, choice.action);
    return w.button(choice.label || "–", tap, { class: `key ${name}`, note: names[name], "aria-disabled": !choice.label });
  }
  return h("div", { class: "keys", "data-key": "keys" }, Object.entries(scene.buttons).map(key));
}

/** An action is sent with the number of the scene that offered it, however long its question has been up. */
const act = (scene, action) => post("act", { ...action, scene: scene.number });

async function perform(scene, action) {
  if (action.destination) return DESTINATIONS[action.destination]();
  if (action.counts) return w.sheet(action.title, () => scene.cards.map((card) => counts(scene, card, action.answers)));
  if (action.answers) return w.sheet(action.title, () => [choices(scene, action.answers), h("p", { class: "quiet" }, action.footnote)]);
  await act(scene, action).finally(w.closeSheet);
}

const choices = (scene, list, ...more) =>
  h(
    "div",
    { class: "tiles" },
    list.map(({ label, action, icon, note }) => w.button(label, () => perform(scene, action), { picture: icon, note })),
    more,
  );

function counts(scene, { player, name }, answers) {
  const own = answers.filter((each) => each.player === player).map(({ action, label }) => [action, label]);
  return [h("h3", {}, w.piece(player), name), w.options(name, own, null, (action) => perform(scene, action), "counts")];
}

function menu() {
  const record = () => live.id && w.button(_("The record"), `#/games/${live.id}`, { picture: "list" });
  const title = () => (live.scene.paused ? _("Menu: the clock is stopped") : _("Menu"));
  w.sheet(title, () => choices(live.scene, live.scene.menu, record(), w.button(_("Another game"), newGame, { picture: "discs" })));
  holdClock();
}

function holdClock() {
  if (!holding || holding.aborted) follow("hold", (holding = w.untilSheetsClose()));
}

function newGame() {
  const kinds = [
    live.camera && [_("On your own board"), _("The camera follows your board"), "camera", "camera", null],
    [_("Dice and clock"), _("Backgammon"), "die", "unseen", "backgammon"],
    [_("Start from a score"), _("Dice and clock"), "pencil", "unseen", "backgammon", "score"],
    live.camera && [_("Start from a score"), _("On your own board"), "pencil", "camera", "backgammon", "score"],
    [_("Just the clock"), _("Reversi"), "clock", "unseen", "reversi"],
    [_("Play on the screen"), _("Backgammon"), "die", "screen", "backgammon"],
    [_("Play on the screen"), _("Reversi"), "discs", "screen", "reversi"],
  ];
  async function begin(board, game, then = "game") {
    const number = await post("new", { board, game });
    while (then !== "game" && !(live.scene?.number >= number)) await sleep(50);
    DESTINATIONS[then]();
  }
  const tile = ([label, note, picture, ...kind]) => w.button(label, () => begin(...kind), { picture, note });
  const kept = () => live.scene?.unfinished && h("p", { class: "quiet" }, _("The unfinished game is kept under Games."));
  w.sheet(_("Which game?"), () => [h("div", { class: "tiles" }, kinds.filter(Boolean).map(tile)), kept()]);
}

function diceCounts() {
  const row = (label, value) => h("tr", {}, h("th", {}, label), live.scene.dice_counts.map((each) => h("td", {}, value(each))));
  return h(
    "table",
    {},
    row("", ({ name, rolls }) => [h("b", {}, name), h("small", {}, rolls)]),
    row("", ({ verdict, reason }) => [h("b", {}, verdict), h("small", {}, reason)]),
    [1, 2, 3, 4, 5, 6].map((face) => row(die({ face }), (each) => each.faces[face - 1])),
    [0, 1].map((nth) => row("", ({ totals }) => [h("b", {}, totals[nth][0]), h("small", {}, totals[nth][1])])),
  );
}

async function camera() {
  const id = `camera-${Date.now()}`;
  let src = null;
  w.sheet(_("Camera"), () => {
    const [picture, state, advice] = live.camera || ["blind", _("No camera"), ""];
    const view = src ? h("img", { src, alt: _("The camera's picture"), class: "photo" }) : live.camera && h("div", { class: "spinner" });
    return [h("div", { id }, view), w.banner("", picture, h("div", { class: "lines" }, h("b", {}, state), advice))];
  });
  while (live.camera && document.querySelector(`dialog[open] #${id}`)) {
    const response = await fetch("/camera.jpg").catch(() => null);
    URL.revokeObjectURL(src);
    if (response?.ok) src = URL.createObjectURL(await response.blob());
    w.redrawSheet();
    await sleep(CAMERA_MS);
  }
  URL.revokeObjectURL(src);
}

const DESTINATIONS = {
  game: w.closeSheet,
  menu,
  camera,
  review: () => (location.hash = `#/games/${live.id}/review`),
  async report() {
    const { number, contents } = await post("reports");
    const download = w.button(_("Download"), `/reports/${number}.zip`, { class: "primary", picture: "download" });
    w.sheet(_("Saved as report {number}", { number }), () => [h("p", {}, contents), download]);
  },
  look_back: () => DESTINATIONS.review(),
  fairness: () => w.sheet(_("Are the dice fair?"), diceCounts),
  correct_board() {
    const ask = async (scene, spot) => perform(scene, await get(`corrections/${spot.place}`));
    w.sheet(_("Correct the board"), ({ scene } = live) => [
      h("p", { class: "quiet" }, scene.correcting),
      scene.board && board(scene.board, scene.colours, scene.correctable, (spot) => ask(scene, spot)),
    ]);
  },
  correct_dice() {
    const correct = (die, face) => act(live.scene, { command: "CorrectDie", fields: { die, face } });
    const row = (label, die) => [h("h3", {}, label), w.options(label, faces(), live.scene.dice[die]?.face, (face) => correct(die, face), "faces")];
    w.sheet(_("What do the dice show?"), () => [_("First die"), _("Second die")].map(row));
  },
  clocks: () => adjust("clocks"),
  score: () => adjust("score"),
  result() {
    const { title } = live.scene.who_won;
    w.sheet(title, ({ scene } = live) => scene.who_won && [choices(scene, scene.who_won.answers), h("p", { class: "quiet" }, scene.who_won.footnote)]);
    holdClock();
  },
};

function adjust(name) {
  const step = ({ label, action, icon, note }) =>
    w.button(label, () => (action.command ? act : perform)(live.scene, action), { picture: icon, note, "data-repeats": name === "clocks" });
  const own = (steps) => h("div", { class: `steps ${name}` }, steps.map(step));
  w.sheet(live.scene.adjustments[name].title, ({ scene } = live) => {
    const { steps = [], more = [] } = scene.adjustments[name] ?? {};
    return [cards(scene), h("div", { class: "pair" }, steps.map(own)), h("div", { class: "tiles" }, more.map(step)), h("p", { class: "quiet" }, scene.remark || scene.match)];
  });
}
