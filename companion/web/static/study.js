// Studying a position: stepping back and on, trying moves, and playing on from it.

import { get, post, sleep } from "./api.js";
import { board, die } from "./board.js";
import { classes, h } from "./dom.js";
import { icon } from "./icons.js";
import { cards } from "./scene.js";
import * as w from "./widgets.js";
import { _ } from "./words.js";

const POLL_MS = 200;
const MOST_TILES = 8; // more answers than this are rolls, which have a grid

export const ofPosition = (position) => `#/study/position/${encodeURIComponent(position)}`;

export async function chooseStudy(page) {
  const { camera, in_play, starts } = await get("study");
  async function onsubmit(event) {
    event.preventDefault();
    const position = new FormData(event.target).get("position").trim();
    await post("study", { origin: { position } }); // a refusal leaves what was typed in its field
    location.hash = ofPosition(position);
  }
  const typed = { name: "position", required: true, maxlength: 1000, autocapitalize: "none", autocomplete: "off", spellcheck: "false" };
  page.show(
    w.heading(_("Study a position"), "", "#/games"),
    h("form", { class: "card stack", onsubmit }, w.field(_("XGID, GNU ID, Reversi board or moves"), h("input", typed)), h("button", { class: "primary" }, _("Study"))),
    h(
      "div",
      { class: "tiles" },
      camera && w.button(_("The board as it lies"), "#/study/seen", { picture: "camera", note: _("As the camera sees it") }),
      in_play && w.button(_("The game in play"), `#/study/games/${in_play}`, { picture: "play" }),
      Object.entries(starts).map(([game, { position }]) =>
        w.button(w.gameName(game), ofPosition(position), { picture: game === "reversi" ? "discs" : "die", note: _("From the start") }),
      ),
    ),
  );
}

export const studySeen = async (page) => study(page, await get("study/seen"));
export const studyPosition = (page, position) => study(page, { position: decodeURIComponent(position) });
export const studyGame = (page, id, line, position = "") =>
  study(page, { game: Number(id), line: line ? Number(line) : null, position: decodeURIComponent(position) });

async function levelChooser() {
  const { key, label, value, choices } = (await get("settings")).sections.flatMap(([, fields]) => fields).find((each) => each.key === "level");
  return w.field(label, w.select(choices, value, (chosen) => post("settings", { key, value: chosen })));
}

async function study(page, origin) {
  const cameFrom = origin.game ? `#/games/${origin.game}${origin.position ? "/review" : ""}` : "#/study";
  let scene, shown;
  let asked = 0;

  // It returns once the position is drawn. Its scores follow, unless another has been asked for by then.
  async function go(mark, number = ++asked) {
    const answer = await post("study", { origin, mark });
    if (number !== asked || page.signal.aborted) return;
    scene = answer;
    show(scene.moves.find((each) => each.played) ?? scene.moves.find((each) => each.best));
    document.querySelector(".scored")?.scrollTo(0, 0);
    if (scene.thinking) sleep(POLL_MS).then(() => number === asked && go(answer.mark, number));
  }

  function show(move) {
    shown = move;
    draw();
  }

  async function perform(action) {
    if (action.answers) {
      const level = action === scene.play_on?.action && (await levelChooser());
      return w.sheet(action.title, () => [answers(action.answers), h("p", { class: "quiet" }, action.footnote), level]);
    }
    w.closeSheet();
    if (action.tried) return go(action);
    await post("study/play", { origin, mark: scene.mark, play_on: action });
    location.hash = "#/live";
  }

  // A step waits for the one before, so that each of several quick ones counts.
  let stepping = Promise.resolve();
  function step(way) {
    const take = () => scene[way] && perform(scene[way].action);
    return (stepping = stepping.then(take, take));
  }

  const offer = ({ label, action, icon: picture, note }, look) => w.button(label, () => perform(action), { picture, note, class: look });
  const answers = (list) => h("div", { class: list.length > MOST_TILES ? "faces" : "tiles" }, list.map((each) => offer(each)));

  function menu() {
    const ids = Object.entries(scene.ids).map(([kind, id]) => w.copyable(kind, id));
    w.sheet(_("Study"), () => [answers([scene.play_on, ...scene.menu].filter(Boolean)), ids]);
  }

  function stepButton(picture, way, idle) {
    const properties = { "data-repeats": true, disabled: !scene[way] };
    return w.iconButton(picture, scene[way]?.label ?? idle, () => step(way), properties);
  }

  const row = (move) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: classes("grow", move.best && "best", move.played && "played"), "aria-pressed": String(move === shown), onclick: () => show(move) },
        h("span", { class: "grow" }, move.played ? _("{move} (played)", { move: move.label }) : move.label),
        h("b", {}, move.score),
        h("small", {}, move.best ? icon("star") : move.loss),
      ),
      w.iconButton("next", _("Try {move}", { move: move.label }), () => perform(move.action), { disabled: !move.action }),
    );

  function draw() {
    const squares = scene.moves.filter((each) => each.place !== null);
    const spots = squares.map((move) => ({ ...move, figure: move.score, look: classes(move.best && "best", move.played && "played", move === shown && "shown") }));
    const picture = shown?.arrows.length ? { ...scene.board, arrows: shown.arrows } : scene.board;
    const slider = { type: "range", max: scene.last, value: scene.mark.at, "aria-label": _("Replay"), "aria-valuetext": scene.where };
    page.show(
      w.heading(_("Study"), w.joined(scene.match, scene.where), cameFrom, w.iconButton("menu", _("Menu"), menu)),
      h(
        "div",
        { class: `study ${scene.game}` },
        h(
          "div",
          { class: "stack" },
          cards(scene),
          h("div", { class: "stage" }, board(picture, scene.colours, spots, (spot) => perform(spot.action))),
          h(
            "div",
            { class: "stepper" },
            stepButton("back", "back", _("Previous")),
            h("div", { class: "asked grow", "aria-live": "polite" }, h("div", { class: "thrown" }, scene.dice.map(die)), h("span", { class: "lines" }, h("b", {}, scene.prompt), h("small", {}, scene.played))),
            stepButton("next", "onward", _("Next")),
          ),
        ),
        h(
          "div",
          { class: "stack" },
          h("p", { class: "outlook" }, scene.verdict && h("b", {}, scene.verdict, ". "), scene.thinking ? scene.status : shown?.note),
          h("ol", { class: "scored", "aria-busy": scene.thinking }, scene.moves.map(row)),
          scene.last > 0 && h("input", { ...slider, onchange: (event) => go({ at: Number(event.target.value), tried: [] }) }),
          scene.play_on && offer(scene.play_on, "primary"),
          h("small", {}, !scene.thinking && scene.status),
        ),
      ),
    );
  }

  function onkeydown(event) {
    const way = { ArrowLeft: "back", ArrowRight: "onward" }[event.key];
    if (way && scene && !event.altKey && !event.target.closest("input, dialog")) step(way);
  }

  addEventListener("keydown", onkeydown, { signal: page.signal });
  await go(null);
}
