// One stored game: replaying it, settling its doubts, mending it and taking it home.

import { get, post, remove } from "./api.js";
import { board } from "./board.js";
import { classes, h } from "./dom.js";
import { editEntry } from "./entry.js";
import { icon } from "./icons.js";
import { offeringNames } from "./players.js";
import { startingScore } from "./score.js";
import * as w from "./widgets.js";
import { _ } from "./words.js";

export default async function (page, id) {
  const guest = location.pathname === "/game"; // who may read this game, and change nothing
  const path = `games/${id}`;
  let game = await get(path);
  let unsaved = []; // changes that wait until every line fits again
  let index = 0;
  let wanted = null; // the kind of picture that was last chosen
  let busy = false;

  const doubted = () => [...game.lines.keys()].filter((each) => game.lines[each].doubts.length);
  const nameOf = (player) => game.names[w.PLAYERS.indexOf(player)];

  function go(to) {
    index = Math.max(0, Math.min(to, game.lines.length - 1));
    draw();
    const row = document.querySelector(".record [aria-current]");
    const list = row?.closest("ol");
    const hidden = row && (row.offsetTop < list.scrollTop || row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight);
    if (hidden) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }

  // A refusal leaves the form open, with all that was typed in it.
  async function send(verb, changes) {
    if (busy) return false;
    busy = true;
    try {
      game = await post(`${path}/${verb}`, { version: game.version, changes });
    } catch (error) {
      if (error.status === 409) await reload();
      throw error;
    } finally {
      busy = false;
    }
    unsaved = game.misfit === null ? [] : changes;
    w.closeSheet();
    if (game.said) w.toast(game.said);
    return true;
  }

  async function reload() {
    [game, unsaved] = [await get(path), []];
    w.closeSheet();
    go(index);
  }

  async function change(made) {
    const settling = !made.heading && game.lines[index].doubts.length > 0;
    if (!(await send("mend", [...unsaved, made]))) return;
    if (settling && !unsaved.length && !doubted().length) w.toast(_("Saved. Nothing is left to check."));
    go(game.misfit ?? (settling ? (doubted().find((each) => each >= index) ?? doubted()[0]) : null) ?? made.index);
  }

  const undo = async () => (await send("undo", [])) && go(game.index);

  function edit(verb, at) {
    const moves = (entry) => post(`${path}/moves`, { version: game.version, changes: unsaved, index: at, entry });
    editEntry(game, verb === "replace" ? game.lines[at].entry : null, game.lines[at - 1].entry, moves, (entry) =>
      change({ verb, index: at, entry }),
    );
  }

  function lineMenu() {
    const { entry, ids, text } = game.lines[index];
    const tile = (label, picture, action) => w.button(label, action, { picture });
    const fixed = entry.kind === "game" || !game.kinds.some(([kind]) => kind === entry.kind);
    w.sheet(w.joined(nameOf(entry.player), text), () => [
      h(
        "div",
        { class: "tiles" },
        !fixed && tile(_("Change it"), "pencil", () => edit("replace", index)),
        index > 0 && tile(_("Insert before"), "plus", () => edit("insert", index)),
        tile(_("Insert after"), "plus", () => edit("insert", index + 1)),
        index > 0 && tile(_("Delete"), "trash", () => change({ verb: "delete", index })),
        index > 0 && tile(_("Delete to the end of this game"), "trash", () => change({ verb: "cut", index })),
      ),
      Object.entries(ids).map(([kind, id]) => w.copyable(kind, id)),
    ]);
  }

  function downloads() {
    const names = { mat: _("Match file"), transcript: _("Transcript"), sgf: "SGF", ggf: "GGF", pgn: "PGN" };
    return game.formats.map((format, nth) =>
      w.button(names[format] ?? format, `/${path}.${nth ? format : "txt"}`, { picture: "download", download: true }),
    );
  }

  function gameMenu() {
    const resume = () => post(`${path}/resume`).then(() => (location.hash = "#/live"));
    const erase = () => remove(path).then(() => ([page.unsaved, location.hash] = [false, "#/games"]));
    const ask = () => w.askFirst(_("Delete this game?"), _("This cannot be undone."), _("Yes, delete it"), erase);
    const owners = [
      w.button(game.rules ? _("Names, date and score") : _("Names and date"), editHeading, { picture: "person" }),
      game.can_resume && w.button(_("Resume where it was left"), resume, { picture: "play" }),
      w.button(_("Delete"), ask, { picture: "trash" }),
    ];
    w.sheet(w.gameName(game.game), () => [h("div", { class: "tiles" }, downloads(), !guest && owners), w.downloadWarning()]);
  }

  function editHeading() {
    const labels = { white_name: _("White's name"), black_name: _("Black's name"), event: _("Event"), date: _("Date") };
    const start = { score: game.heading.score, crawford_game: game.heading.crawford_game };
    function onsubmit(event) {
      event.preventDefault();
      const typed = Object.fromEntries(new FormData(event.target));
      return change({ verb: "heading", index, heading: { ...typed, ...start, length: Number(typed.length ?? 0) } });
    }
    const input = ([name, label]) => w.field(label, h("input", { name, value: game.heading[name], maxlength: 60, ...offeringNames(name) }));
    const length = game.rules && w.field(_("Match length (0 for single games)"), h("input", { name: "length", type: "number", min: 0, max: 99, value: game.heading.length }));
    w.sheet(game.rules ? _("Names, date and score") : _("Names and date"), () =>
      h("form", { class: "stack", onsubmit }, Object.entries(labels).map(input), length, game.rules && startingScore(start), h("button", { class: "primary" }, _("Save"))),
    );
  }

  // The line's pictures and its board, as `[file, label]`, and the one of them to show.
  function sights(line) {
    const all = [...game.pictures[index], ...(line.board ? [[null, _("Board")]] : [])];
    return [all, all.find(([, label]) => label === wanted) ?? all[0] ?? []];
  }

  function stage(line) {
    const [, [file]] = sights(line);
    const photo = file && h("img", { src: `/${path}/${file}`, class: "photo", alt: _("The camera's picture") });
    return h("div", { class: classes("stage", game.followed && game.game) }, photo || (line.board && board(line.board, game.colours)));
  }

  function sightChooser(line) {
    const [all, [, shown]] = sights(line);
    function choose(label) {
      wanted = label;
      draw();
    }
    const choices = all.map(([file, label]) => [label, [icon(file ? "camera" : "discs"), label]]);
    return game.pictures.some((each) => each.length) && w.options(_("Picture"), choices, shown, choose, "options sights");
  }

  function question(line) {
    if (!line.misfit && !line.doubts.length) return null;
    const answers = line.answers.map(([label, made]) => w.button(label, () => change(made)));
    const confirm = w.button(_("That's right"), () => change({ verb: "confirm", index }), { class: "primary", picture: "tick" });
    const missing = w.button(_("A line is missing"), () => edit("insert", index));
    return h(
      "section",
      { class: classes("question", line.misfit && "misfit") },
      (line.misfit ? [line.misfit] : line.doubts).map((text) => h("p", {}, text)),
      !guest && h("div", { class: "answers" }, !line.misfit && confirm, answers, line.misfit && missing, w.button(_("Something else…"), lineMenu)),
    );
  }

  function status() {
    const left = doubted();
    if (unsaved.length) {
      const why = h("span", { class: "grow" }, _("Not saved yet: one line does not fit."));
      const show = index !== game.misfit && w.button(_("Show"), () => go(game.misfit));
      return w.banner("bad", "warning", why, show, w.button(_("Discard"), reload));
    }
    const next = () => go(left.find((each) => each > index) ?? left[0]);
    const count = h("b", { class: "grow" }, _("{count} to check", { count: left.length }));
    const alone = left.length === 1 && left[0] === index;
    return left.length > 0 && w.banner("doubt", "question", count, !alone && w.button(left.includes(index) ? _("Next") : _("Show"), next));
  }

  function said({ entry, text, note }) {
    const who = entry.player && h("small", {}, w.joined(nameOf(entry.player), note));
    return [entry.player && w.piece(entry.player), h("span", { class: "lines grow" }, h("b", {}, text), who || h("small", {}, note))];
  }

  function row(line, at) {
    const unchecked = game.misfit !== null && at > game.misfit;
    const look = classes(line.entry.kind, line.misfit && "misfit", unsaved.length && line.changed && "changed", unchecked && "unchecked");
    const sign = line.misfit ? icon("warning") : line.doubts.length > 0 && icon("question");
    const properties = { class: look, "aria-current": at === index, tabindex: at === index ? 0 : -1, onclick: () => go(at) };
    return h("li", {}, h("button", properties, said(line), sign));
  }

  function draw() {
    const line = game.lines[index];
    const about = w.joined(game.score, game.rules, game.event, game.day);
    const slider = { type: "range", max: game.lines.length - 1, value: index, "aria-label": _("Replay"), "aria-valuetext": line.text };
    const undoing = !guest && game.can_undo && !unsaved.length && w.iconButton("undo", _("Undo"), undo);
    page.unsaved = unsaved.length > 0;
    page.show(
      w.heading(game.names.join(" – "), about, !guest && "#/games", undoing, w.iconButton("menu", _("Menu"), gameMenu)),
      h(
        "div",
        { class: "replay" },
        h(
          "div",
          { class: "stack" },
          stage(line),
          sightChooser(line),
          h(
            "div",
            { class: "stepper" },
            w.stepButton("back", _("Previous"), () => go(index - 1)),
            h("button", { class: "current grow", ...(!guest && { title: _("Change it"), onclick: lineMenu }) }, said(line), !guest && icon("pencil")),
            w.stepButton("next", _("Next"), () => go(index + 1)),
          ),
          h("input", { ...slider, oninput: (event) => go(Number(event.target.value)) }),
        ),
        h(
          "div",
          { class: "side stack" },
          question(line),
          h("div", { class: "pair" }, downloads()[0], game.reviewable && w.button(_("Review"), `#/${path}/review`, { picture: "bulb" })),
          !guest && game.followed && w.button(_("Study this position"), `#/study/${path}/line/${index + 1}`, { picture: "chart" }),
          h("ol", { class: "record", "data-key": "record", "aria-label": _("The record") }, game.lines.map(row)),
        ),
      ),
      w.dock(status()),
    );
  }

  function step(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey && !event.target.closest("input, dialog")) go(index + by);
  }

  addEventListener("keydown", step, { signal: page.signal });
  go(doubted()[0] ?? 0);
}
