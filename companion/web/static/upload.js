// Uploading a film, photos or a game file, and following the work on it.

import { get, post, remove, sleep } from "./api.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { offeringNames } from "./players.js";
import { startingScore } from "./score.js";
import { send } from "./sending.js";
import { askFirst, banner, button, closeSheet, dock, field, heading, iconButton, joined, select, sheet } from "./widgets.js";
import { _, number } from "./words.js";

const POLL_MS = 500;
const SPEEDS = [1, 2, 4, 5, 8, 10, 15, 20, 30, 60];
const GAME_FILES = /\.(mat|txt|sgf|ggf|pgn|wtb|jou|json|csv|tsv|obf)$/i; // any other may be a film or a photo

// These outlive the view, so that an upload goes on while other views are looked at.
const played = { white_name: "", black_name: "", event: "", match_length: 0, score: [0, 0], crawford_game: null, game: "auto", backgammon_variant: "standard", speed: 1 };
let files = [];
let sending = null;
let failure = "";
addEventListener("beforeunload", (event) => sending && event.preventDefault());

const size = (bytes) => (bytes >= 1e9 ? `${number(bytes / 1e9, 1)} GB` : `${number(Math.max(bytes / 1e6, 0.1), 1)} MB`);
const total = () => files.reduce((sum, file) => sum + file.size, 0);

export default async function (page) {
  let state = await get("uploads");
  let lost = "";
  const orders = new Map(); // of each upload's films, where the owner has changed it

  function choose(chosen) {
    [files, failure] = [[...chosen].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })), ""];
    draw();
  }

  async function upload(event) {
    event.preventDefault();
    const mine = (sending = { sent: 0, size: total() });
    failure = "";
    draw();
    try {
      await send(files, played, mine);
      if (!mine.cancelled) files = [];
      if (mine.cancelled && mine.number) await remove(`uploads/${mine.number}`);
    } catch (error) {
      failure = error.message;
    }
    state = await get("uploads").catch(() => state);
    if (sending === mine) sending = null;
  }

  function cancel() {
    sending.cancelled = true;
    sending = null;
  }

  function picker() {
    function ondrop(event) {
      event.preventDefault();
      choose(event.dataTransfer.files);
    }
    function onchange({ target }) {
      choose(target.files);
      target.value = ""; // so that the same file can be chosen again
    }
    const chosen = files.length > 1 ? _("{count} files", { count: files.length }) : files[0]?.name;
    return h(
      "label",
      { class: "picker", ondrop, ondragover: (event) => event.preventDefault() },
      h("input", { type: "file", multiple: true, onchange }),
      icon(chosen ? "tick" : "upload"),
      h("b", {}, chosen ?? _("Choose a film, photos or a game file")),
      h("small", {}, chosen ? size(total()) : _("Up to {size}. The whole board must be in view.", { size: size(state.room) })),
    );
  }

  let unfolded = false; // the starting score's fields
  function details(played) {
    const set = (name) => (value) => (played[name] = value);
    const text = (name, label) =>
      field(label, h("input", { value: played[name], maxlength: 60, ...offeringNames(name), oninput: (event) => set(name)(event.target.value) }));
    const games = [["auto", _("Whichever is set out")], ["backgammon", _("Backgammon")], ["reversi", _("Reversi")]];
    const speeds = SPEEDS.map((speed) => [speed, speed > 1 ? `${speed}×` : _("No")]);
    return [
      h("div", { class: "pair" }, text("white_name", _("White's name")), text("black_name", _("Black's name"))),
      text("event", _("Event")),
      h(
        "div",
        { class: "pair" },
        field(_("Game"), select(games, played.game, set("game"))),
        field(_("Backgammon variant"), select(state.variants, played.backgammon_variant, set("backgammon_variant"))),
      ),
      h(
        "div",
        { class: "pair" },
        field(_("Time-lapse"), select(speeds, played.speed, set("speed"))),
        field(_("Match length"), select(state.lengths, played.match_length, set("match_length"))),
      ),
      h("details", { open: unfolded || played.score.some(Boolean), ontoggle: (event) => (unfolded = event.target.open) }, h("summary", {}, _("Start from a score")), h("div", { class: "stack" }, startingScore(played))),
    ];
  }

  function form() {
    const filmed = files.some((file) => !GAME_FILES.test(file.name));
    const submit = files.length > 0 && h("button", { class: "primary" }, _("Upload"));
    return h("form", { class: "stack", onsubmit: upload }, picker(), filmed && details(played), submit);
  }

  const filmsOf = (job) => orders.get(job.number) ?? job.films;
  const start = (job, played) => post(`uploads/${job.number}/start`, { films: filmsOf(job).map(({ name }) => name), played });

  function order(job) {
    const films = filmsOf(job);
    function earlier(at) {
      orders.set(job.number, [...films.slice(0, at - 1), films[at], films[at - 1], ...films.slice(at + 1)]);
      draw();
    }
    const row = ({ name, filmed }, at) =>
      h(
        "header",
        {},
        lines(`${at + 1}. ${name}`, filmed ? new Date(filmed).toLocaleString(document.documentElement.lang) : _("It does not say when it was filmed")),
        at > 0 && button(_("Earlier"), () => earlier(at), { "aria-label": `${_("Earlier")}: ${name}` }),
      );
    return films.length > 1 && films.map(row);
  }

  function tryAgain(job) {
    const played = { ...job.played };
    function onsubmit(event) {
      event.preventDefault();
      return start(job, played).then(closeSheet);
    }
    sheet(job.name, () => h("form", { class: "stack", onsubmit }, details(played), h("button", { class: "primary" }, _("Start"))));
  }

  function card(job) {
    const { number, name, stage, progress, problems, notes = [], added = 0, known = 0, games = [] } = job;
    const drop = () => remove(`uploads/${number}`);
    const discard = () => askFirst(_("Discard this upload?"), _("Its files are deleted from the companion."), _("Discard"), drop);
    const section = (note, ...inside) => h("section", { class: "card stack" }, titled(name, note, _("Discard"), discard), inside);
    if (stage === "sending" && job.sent < job.size) {
      const note = _("Stopped at {sent} of {size}. Choose the same files again to go on.", { sent: size(job.sent), size: size(job.size) });
      return number !== sending?.number && section(note, bar(name, job.sent / job.size));
    }
    if (stage === "sending" || stage === "working") {
      return section(progress === null ? _("Waiting for its turn") : joined(_("Reading it. You may leave this page."), job.time_left), bar(name, progress));
    }
    if (stage === "ordering") {
      return section(_("Is this the order in which they were filmed?"), order(job), button(_("Start"), () => start(job, job.played), { class: "primary" }));
    }
    const link = (id) => button(_("Open game {number}", { number: id }), `#/games/${id}`, { class: "primary" });
    const outcome = joined(added > 0 && _("Games added: {count}", { count: added }), known > 0 && _("Already stored: {count}", { count: known }));
    const inside = [
      problems.map((problem) => banner("bad", "warning", problem)),
      notes.map((note) => banner("doubt", "question", note)),
      added + known > games.length ? button(_("Games"), "#/games", { class: "primary" }) : games.map(link),
    ];
    if (stage === "failed") return section(joined(outcome, _("The upload is kept")), inside, order(job), button(_("Try again"), () => tryAgain(job)));
    return h("section", { class: "card stack" }, titled(name, outcome, _("Close"), drop), inside);
  }

  function progress() {
    const note = sending.lost ? _("Reconnecting…") : _("If the screen locks, it goes on when you come back.");
    return h("section", { class: "card stack" }, titled(_("Uploading…"), note, _("Cancel"), cancel), bar(_("Uploading…"), sending.sent / (sending.size || 1)));
  }

  function draw() {
    page.show(
      heading(_("Upload"), _("Turn a recording into a record, here on the companion.")),
      h("div", { class: "narrow stack" }, sending ? progress() : form(), state.jobs.map(card)),
      dock((failure || lost) && banner("bad", "warning", failure || lost)),
    );
  }

  while (!page.signal.aborted) {
    draw();
    await sleep(POLL_MS);
    try {
      [state, lost] = [await get("uploads"), ""];
    } catch (error) {
      lost = error.message;
    }
  }
}

const lines = (title, note) => h("div", { class: "lines grow" }, h("b", {}, title), h("small", {}, note));
const titled = (title, note, label, close) => h("header", {}, lines(title, note), iconButton("close", label, close));
const bar = (label, value) => h("progress", { value, "aria-label": label });
