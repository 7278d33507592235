// The form for one line of a record: a turn, a cube action or a result.

import { faces } from "./board.js";
import { h } from "./dom.js";
import { field, options, piece, PLAYERS, redrawSheet, select, sheet } from "./widgets.js";
import { _ } from "./words.js";

/** With no `given` entry it is a new line, after `previous`. `legalMoves(entry)` asks the server. */
export function editEntry(game, given, previous, legalMoves, done) {
  const [[kind]] = game.kinds;
  const next = previous.player === "black" || (kind === "turn" && !previous.player) ? "white" : "black";
  const entry = { kind, player: next, times: 1, ending: "resigned", ...given };
  const dice = [...(entry.dice ?? [null, null])];
  let moves = [];
  let typed = false;
  let asked = 0;

  const isMove = () => entry.kind === "move" || (entry.kind === "turn" && game.followed);
  const rolled = () => (dice.includes(null) ? null : dice);

  function written() {
    const { kind, player, times, ending } = entry;
    if (kind === "game") return { kind };
    if (kind === "result") return { kind, player, times, ending };
    const move = isMove() ? (entry.move ?? "").trim() : null;
    return kind === "turn" ? { kind, player, dice: rolled(), move } : { kind, player, move };
  }

  async function set(changes) {
    Object.assign(entry, changes);
    redrawSheet();
    const mine = ++asked;
    const found = isMove() ? await legalMoves(written()) : [];
    if (mine !== asked) return;
    [moves, typed] = [found, false];
    if (moves.length === 1) entry.move = moves[0];
    redrawSheet();
  }

  function who() {
    const players = PLAYERS.map((player, index) => [player, [piece(player), h("span", {}, game.names[index])]]);
    const won = entry.kind === "result";
    const label = won ? _("Who won?") : _("Player");
    const draw = won && game.can_draw ? [[null, _("A draw")]] : [];
    return [h("h3", {}, label), options(label, [...players, ...draw], entry.player, (player) => set({ player }))];
  }

  function roll() {
    function choose(index, face) {
      dice[index] = face;
      return set({});
    }
    const row = (label, index) => options(label, faces(), dice[index], (face) => choose(index, face), "faces");
    return [h("h3", {}, _("Dice")), [_("First die"), _("Second die")].map(row)];
  }

  // Any text may be typed, since an illegal play can have stood.
  function play() {
    function write(move, byHand) {
      [entry.move, typed] = [move, byHand];
      redrawSheet();
    }
    const words = typed ? entry.move.split(" ") : [];
    const shown = moves.filter((move) => words.every((word) => move.includes(word)));
    const box = { value: entry.move ?? "", maxlength: 80, autocapitalize: "off", spellcheck: "false", required: moves[0] !== "" };
    return [
      field(_("Move"), h("input", { ...box, oninput: (event) => write(event.target.value, true) })),
      options(_("Legal moves"), shown.map((move) => [move, move || _("no move")]), entry.move, write, "moves"),
    ];
  }

  function result() {
    const endings = [["played_out", _("Played to the end")], ["resigned", _("By resignation")], ["time", _("Time ran out")]];
    if (given?.ending === "dropped") endings.push(["dropped", _("The double was dropped")]);
    return [
      game.wins.length > 0 && options(_("Result"), game.wins, entry.times, (times) => set({ times })),
      field(_("How it ended"), select(endings, entry.ending, (ending) => set({ ending }))),
    ];
  }

  function onsubmit(event) {
    event.preventDefault();
    return done(written());
  }

  sheet(given ? _("Change the line") : _("Insert a line"), () =>
    h(
      "form",
      { class: "stack", onsubmit },
      field(_("What happened"), select(game.kinds, entry.kind, (kind) => set({ kind, player: entry.player ?? next }))),
      entry.kind !== "game" && who(),
      entry.kind === "turn" && roll(),
      isMove() && play(),
      entry.kind === "result" && result(),
      h("button", { class: "primary", "data-key": "save", disabled: entry.kind === "turn" && !rolled() }, _("Save")),
    ),
  );
  set({});
}
