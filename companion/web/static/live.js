// The game in play with its buttons and menu. The presenter says what each of them does.

import { follow, post, sleep } from "./api.js";
import { board, faces } from "./board.js";
import { h } from "./dom.js";
import { cards, message, table, trouble } from "./scene.js";
import * as w from "./widgets.js";
import { _, number } from "./words.js";

const MOST_CHECKERS = 15;
const TRAY = 25;
const CAMERA_MS = 400;
let live = null; // the server's latest message

export default async function (page) {
  await follow("live", page.signal, (message, lost) => {
    live = message;
    const notices = live?.notices.map((text) => w.banner("", "warning", text));
    page.show(trouble(lost), h("div", { class: "notices" }, notices), live && (live.scene ? playing() : waiting()));
    if (live?.scene) w.redrawSheet();
  });
}

function waiting() {
  const advice = live.camera ? _("Set out the pieces under the camera.") : _("Start one here, or bring a film of one.");
  const camera = live.camera && w.button(_("Camera"), DESTINATIONS.camera, { picture: "camera" });
  return w.empty("die", _("No game just now"), advice, w.button(_("New game"), newGame, { class: "primary" }), camera);
}

function playing() {
  const { scene, choosing, id } = live;
  const record = id && live.over && w.button(_("Check and download"), `#/games/${id}`, { class: "primary", picture: "download" });
  return [
    w.heading(w.gameName(scene.game), scene.match, null, w.button(_("Menu"), menu, { picture: "menu" })),
    h(
      "div",
      { class: "table" },
      cards(scene),
      table(scene, choosing && move, squareAt),
      h("div", { class: "side stack" }, message(scene), scene.advice && w.banner("advice", "bulb", scene.advice), buttons(), record),
    ),
  ];
}

function buttons() {
  const shown = Object.entries(live.buttons).filter(([, { action }]) => action.destination !== "menu");
  if (!shown.some(([, { label }]) => label)) return null;
  const names = { white: live.scene.cards[0].name, black: live.scene.cards[1].name, cube: _("Cube"), help: _("Help") };
  // An idle button keeps its place, so that no other slides under a finger.
  const key = ([name, { label, action }]) =>
    w.button(label || "–", () => perform({ ...action, label }), { class: `key ${name}`, note: names[name], "aria-disabled": !label });
  return h("div", { class: "keys" }, shown.map(key));
}

const squareAt = ([row, column]) => live.squares[row][column];
const act = (command, fields) => post("act", { command, fields });
const move = (place) => (live.squares ? act("MakeMove", { move: squareAt(place) }) : act("Touch", { place }));

async function perform(action) {
  if (action.destination) return DESTINATIONS[action.destination]();
  if (action.answers) return w.sheet(action.title, () => [choices(action.answers), h("p", { class: "quiet" }, action.footnote)]);
  w.closeSheet();
  await post("act", action);
}

const choices = (list, ...more) =>
  h(
    "div",
    { class: "tiles" },
    list.map(({ label, action, icon, note }) => w.button(label, () => perform(action), { picture: icon, note })),
    more,
  );

function menu() {
  const record = () => live.id && w.button(_("The record"), `#/games/${live.id}`, { picture: "list" });
  w.sheet(_("Menu"), () => choices(live.menu, record(), w.button(_("Another game"), newGame, { picture: "discs" })));
}

function newGame() {
  const kinds = [
    live.camera && [_("On your own board"), _("The camera follows your board"), "camera", "camera", null],
    [_("Dice and clock"), _("Backgammon"), "die", "unseen", "backgammon"],
    [_("Just the clock"), _("Reversi"), "clock", "unseen", "reversi"],
    [_("Play on the screen"), _("Backgammon"), "die", "screen", "backgammon"],
    [_("Play on the screen"), _("Reversi"), "discs", "screen", "reversi"],
  ];
  const tile = ([label, note, picture, board, game]) =>
    w.button(label, () => post("new", { board, game }).then(w.closeSheet), { picture, note });
  const kept = () => live.unfinished && h("p", { class: "quiet" }, _("The unfinished game is kept under Games."));
  w.sheet(_("Which game?"), () => [h("div", { class: "tiles" }, kinds.filter(Boolean).map(tile)), kept()]);
}

function correctSquare(cell) {
  const square = squareAt(cell);
  const answers = live.square_answers.map(([label, { command, fields }]) => ({
    label,
    action: { command, fields: { ...fields, square } },
  }));
  w.sheet(_("What is on {square}?", { square }), () => choices(answers));
}

function correctPoint(place) {
  if (place === TRAY) return;
  const counts = [...Array(MOST_CHECKERS + 1).keys()].map((count) => [count, count]);
  const correct = (checkers) => perform({ command: "CorrectPoint", fields: { place, checkers } });
  const row = ({ player, name }, index) => [
    h("h3", {}, w.piece(player), name),
    w.options(name, counts, null, (count) => correct(index ? -count : count), "counts"),
  ];
  w.sheet(_("How many checkers are there?"), () => live.scene.cards.map(row));
}

function luck() {
  const row = (label, value) => h("tr", {}, h("th", {}, label), live.luck.map((each) => h("td", {}, value(each))));
  const against = (seen, expected) => [h("b", {}, seen), h("small", {}, _("expected {count}", { count: number(expected, 1) }))];
  return h(
    "table",
    {},
    h("tr", {}, h("td"), live.scene.cards.map(({ name }) => h("th", {}, name))),
    row(_("Rolls"), (each) => h("b", {}, each.rolls)),
    row(_("Doubles"), (each) => against(each.doubles, each.expected_doubles)),
    row(_("Pips"), (each) => against(each.pips, each.expected_pips)),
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
  camera,
  review: () => (location.hash = `#/games/${live.id}/review`),
  luck: () => w.sheet(_("Luck"), luck),
  correct_board() {
    const advice = live.squares ? _("Choose the square that the camera has wrong.") : _("Choose the point that the camera has wrong.");
    w.sheet(_("Correct the board"), () => [
      h("p", { class: "quiet" }, advice),
      live.scene.board && board(live.scene.board, live.scene.colours, live.squares ? correctSquare : correctPoint, squareAt),
    ]);
  },
  correct_dice() {
    const row = (label, die) => [
      h("h3", {}, label),
      w.options(label, faces(), live.scene.dice[die]?.face, (face) => act("CorrectDie", { die, face }), "faces"),
    ];
    w.sheet(_("What do the dice show?"), () => [_("First die"), _("Second die")].map(row));
  },
  clocks() {
    const steps = (list) => h("div", { class: "pair" }, list.map(([label, action]) => w.button(label, () => post("act", action))));
    w.sheet(_("Adjust the clocks"), () => [cards(live.scene), h("div", { class: "pair" }, live.time_steps.map(steps))]);
  },
};
