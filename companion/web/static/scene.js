// The game in play, as the owner, spectators and the overlay all see it.

import { board, die } from "./board.js";
import { classes, h } from "./dom.js";
import { icon } from "./icons.js";
import { banner, joined, piece } from "./widgets.js";
import { _ } from "./words.js";

export function cards(scene) {
  const card = ({ player, name, score, clock, note, lit, winner, short_of_time }) =>
    h(
      "div",
      { class: classes("player", lit && "lit"), "aria-current": lit && "true" },
      h("span", { class: "name" }, winner ? icon("star") : piece(player), h("bdi", {}, name)),
      h("b", { class: "score" }, score),
      h("span", { class: "under" }, clock && h("b", { class: classes("clock", short_of_time && "short") }, clock), h("span", {}, note)),
    );
  return h("div", { class: "players" }, scene.cards.map(card));
}

/** The dice and the cube. A cube at rest is left to the board, if that is in view. */
export function thrown({ dice, cube }, boardShown) {
  const owner = cube?.side && piece(cube.side);
  const shown = cube && (cube.offered || !boardShown);
  const block = shown && h("span", { class: classes("doubling-cube", cube.offered && "offered"), title: _("Cube") }, cube.value, owner);
  return h("div", { class: "thrown" }, dice.map(die), block);
}

export function table(scene, pick) {
  const inside = scene.board ? board(scene.board, scene.colours, scene.spots, pick) : scene.match && thrown(scene);
  return h("div", { class: classes("stage", !scene.board && "felt", scene.options.board === "screen" && !scene.over && "played-on") }, inside);
}

export function message(scene) {
  const { warning, tip } = scene;
  const said = [];
  if (warning) said.push(h("b", {}, warning.message), h("span", {}, warning.fix), h("small", {}, scene.remark || warning.rule));
  else if (!tip?.alone) said.push(h("b", {}, scene.remark || scene.prompt));
  if (tip) said.push(h("span", { class: "tip" }, h("b", {}, tip.heading), " ", tip.text), h("small", {}, scene.guide));
  else if (!warning) said.push(h("small", {}, joined(...scene.result) || scene.guide || scene.status));
  if (scene.doubts && !warning) said.push(h("small", { class: "doubts" }, icon("question"), scene.doubts));
  return h(
    "div",
    { class: classes("message", warning && "warning"), "aria-live": "polite" },
    h("div", { class: "sign" }, warning ? icon("warning") : scene.board && thrown(scene, true)),
    h("div", { class: "lines" }, said),
  );
}

export function chances(whites) {
  if (whites === null) return null;
  const percent = Math.round(100 * whites);
  const written = (share) => (share / 100).toLocaleString(document.documentElement.lang, { style: "percent" });
  return h(
    "div",
    { class: "chances", title: _("Winning chances") },
    written(percent),
    h("progress", { max: 100, value: percent, "aria-label": _("Winning chances") }),
    written(100 - percent),
  );
}

export const trouble = (text) => h("div", { class: "trouble" }, text && banner("bad", "warning", text));
