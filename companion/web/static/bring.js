// Uploading a film, photos or a game file, and following the work on it.

import { get, refusal, remove, sleep, unreachable } from "./api.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { offeringNames } from "./players.js";
import { banner, button, field, heading, iconButton, select } from "./widgets.js";
import { _, number } from "./words.js";

const POLL_MS = 500;
const SPEEDS = [1, 2, 4, 5, 8, 10, 15, 20, 30, 60];

// These outlive the view, so that an upload goes on while other views are looked at.
const played = { white_name: "", black_name: "", event: "", match_length: 0, game: "auto", speed: 1 };
let files = [];
let sending = null;
let failure = "";
addEventListener("beforeunload", (event) => sending && event.preventDefault());

const size = (bytes) => (bytes >= 1e9 ? `${number(bytes / 1e9, 1)} GB` : `${number(Math.max(bytes / 1e6, 0.1), 1)} MB`);
const total = () => files.reduce((sum, file) => sum + file.size, 0);

export default async function (page) {
  let state = await get("uploads");
  let lost = "";

  function choose(chosen) {
    [files, failure] = [[...chosen].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })), ""];
    if (total() > state.room) failure = _("There is no room for so large an upload.");
    if (files.length > state.most_files) failure = _("An upload may hold {count} files at most.", { count: state.most_files });
    if (failure) files = [];
    draw();
  }

  function send(event) {
    event.preventDefault();
    const form = new FormData();
    for (const file of files) form.append("file", file);
    const request = new XMLHttpRequest(); // fetch tells nothing of an upload's progress
    [sending, failure] = [{ request, progress: 0 }, ""];
    request.upload.onprogress = ({ loaded, total }) => (sending.progress = loaded / total);
    request.onerror = () => (failure = unreachable().message);
    request.onload = () => {
      if (request.status === 200) files = [];
      else failure = refusal(request.status, request.responseText).message;
    };
    request.onloadend = () => (sending = null);
    request.open("POST", `/api/uploads?${new URLSearchParams(played)}`);
    request.send(form);
    draw();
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

  function details() {
    const set = (name) => (value) => (played[name] = value);
    const text = (name, label) =>
      field(label, h("input", { value: played[name], maxlength: 60, ...offeringNames(name), oninput: (event) => set(name)(event.target.value) }));
    const games = [["auto", _("Whichever is set out")], ["backgammon", _("Backgammon")], ["reversi", _("Reversi")]];
    const speeds = SPEEDS.map((speed) => [speed, speed > 1 ? `${speed}×` : _("No")]);
    return [
      h("div", { class: "pair" }, text("white_name", _("White's name")), text("black_name", _("Black's name"))),
      text("event", _("Event")),
      field(_("Game"), select(games, played.game, set("game"))),
      h(
        "div",
        { class: "pair" },
        field(_("Time-lapse"), select(speeds, played.speed, set("speed"))),
        field(_("Match length"), select(state.lengths, played.match_length, set("match_length"))),
      ),
    ];
  }

  function form() {
    const filmed = files.some((file) => new RegExp(`(${state.recordings})$`, "i").test(file.name));
    const full = state.jobs.filter(({ done }) => !done).length >= state.most_waiting;
    const wait = full && h("p", { class: "quiet" }, _("Wait until one of the earlier uploads is done."));
    const submit = files.length > 0 && [h("button", { class: "primary", disabled: full }, _("Upload")), wait];
    return h("form", { class: "stack", onsubmit: send }, picker(), filmed && details(), submit);
  }

  function draw() {
    const upload = sending && work(_("Uploading…"), _("Keep this page open."), sending.progress, () => sending.request.abort());
    page.show(
      heading(_("Bring"), _("Turn a recording into a record, here on the companion.")),
      h("div", { class: "notices" }, (failure || lost) && banner("bad", "warning", failure || lost)),
      h("div", { class: "narrow stack" }, upload || form(), state.jobs.map(job)),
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

const titled = (title, note, label, close) =>
  h("header", {}, h("div", { class: "lines grow" }, h("b", {}, title), h("small", {}, note)), iconButton("close", label, close));

const work = (title, note, progress, cancel) =>
  h("section", { class: "card stack" }, titled(title, note, _("Cancel"), cancel), h("progress", { value: progress, "aria-label": title }));

function job({ number, name, progress, done, problems, added = 0, games = [] }) {
  const drop = () => remove(`uploads/${number}`);
  if (!done) return work(name, progress === null ? _("Waiting for its turn") : _("Reading it. You may leave this page."), progress, drop);
  const link = (id) => button(_("Open game {number}", { number: id }), `#/games/${id}`, { class: "primary" });
  return h(
    "section",
    { class: "card stack" },
    titled(name, added ? _("Games added: {count}", { count: added }) : _("Nothing was added"), _("Close"), drop),
    problems.map((problem) => banner("bad", "warning", problem)),
    added > games.length ? button(_("Games"), "#/games", { class: "primary" }) : games.map(link),
  );
}
