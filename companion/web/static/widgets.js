// The parts that views share.

import { classes, h, patch } from "./dom.js";
import { icon } from "./icons.js";
import { _ } from "./words.js";

export const PLAYERS = ["white", "black"];
export const gameName = (game) => (game === "reversi" ? _("Reversi") : _("Backgammon"));
export const joined = (...parts) => parts.filter(Boolean).join(" · ");
export const piece = (player) => h("span", { class: `piece ${player}`, "aria-hidden": true });

/** `action` is a handler, or an address to go to. */
export function button(label, action, { picture, note, ...properties } = {}) {
  const inside = [icon(picture), label && h("span", {}, label, note && h("small", {}, note))];
  return typeof action === "string"
    ? h("a", { ...properties, class: classes("button", properties.class), href: action }, inside)
    : h("button", { type: "button", ...properties, onclick: action }, inside);
}

export const iconButton = (picture, label, action, properties) =>
  button("", action, { picture, class: "round", "aria-label": label, title: label, ...properties });

/** For stepping through something, which may be done quickly. */
export const stepButton = (picture, label, action) => iconButton(picture, label, action, { "data-repeats": true });

/** Stays in view at the foot of the page, and moves nothing when it comes or goes. */
export const dock = (...inside) => h("div", { class: "dock", "data-key": "dock" }, inside);

export const heading = (title, note, back, ...tools) =>
  h(
    "header",
    {},
    back && iconButton("back", _("Back"), back),
    h("div", { class: "grow" }, h("h1", {}, title), note && h("p", { class: "quiet" }, note)),
    tools,
  );

export const empty = (picture, title, advice, ...actions) =>
  h("section", { class: "empty" }, icon(picture), h("h2", {}, title), advice && h("p", {}, advice), actions);

export const banner = (mood, picture, ...inside) =>
  h("div", { class: `banner ${mood}`, role: mood === "bad" && "alert" }, icon(picture), inside);

/** Over plain HTTP, Chrome holds back every download but a text file's. */
export const downloadWarning = () =>
  !isSecureContext &&
  h("p", { class: "quiet" }, _("Your browser may call the download insecure, since this page is not encrypted. The file comes straight from the companion, so choose Keep."));

export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** Of `[value, label]` pairs. */
export const select = (choices, chosen, choose) =>
  h(
    "select",
    { onchange: (event) => choose(choices[event.target.selectedIndex][0]) },
    choices.map(([value, label]) => h("option", { selected: value === chosen }, label)),
  );

/** The same, all in view at once. */
export const options = (label, choices, chosen, choose, look = "options") =>
  h(
    "div",
    { class: look, role: "group", "aria-label": label },
    choices.map(([value, inside]) =>
      h("button", { type: "button", "aria-pressed": String(value === chosen), onclick: () => choose(value) }, inside),
    ),
  );

/** A text with a button that copies it. Plain HTTP is denied `navigator.clipboard`. */
export function copyable(label, text) {
  function copy({ currentTarget }) {
    currentTarget.parentNode.querySelector("input").select();
    if (document.execCommand("copy")) toast(_("Copied"));
  }
  const shown = field(label, h("input", { readonly: true, value: text }));
  return h("div", { class: "copyable" }, shown, iconButton("copy", `${_("Copy")}: ${label}`, copy));
}

const dialog = document.querySelector("dialog");
let drawSheet = () => {};
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

/** Opens over the view, in place of any other sheet. `redrawSheet` calls `content` again, and `title` if it is a function. */
export function sheet(title, content) {
  const name = () => h("h2", { id: "sheet-title", class: "grow" }, title instanceof Function ? title() : title);
  const inside = dialog.firstChild;
  drawSheet = () => patch(inside, h("header", {}, name(), iconButton("close", _("Close"), closeSheet)), content());
  inside.replaceChildren();
  drawSheet();
  if (dialog.open) inside.focus();
  else dialog.showModal();
}

/** Is aborted when no sheet is open any more. */
export function untilSheetsClose() {
  const open = new AbortController();
  dialog.addEventListener("close", () => dialog.open || open.abort(), { signal: open.signal });
  return open.signal;
}

export const redrawSheet = () => dialog.open && drawSheet();
export const closeSheet = () => dialog.close();

export function askFirst(question, consequence, yes, action) {
  async function go() {
    closeSheet();
    await action();
  }
  sheet(question, () => [
    h("p", { class: "quiet" }, consequence),
    h("div", { class: "pair" }, button(_("Not now"), closeSheet), button(yes, go, { class: "danger" })),
  ]);
}

const toastBox = document.getElementById("toast");
let fading;
dialog.addEventListener("close", () => dialog.open || document.body.append(toastBox));

export function toast(text, mood = "good") {
  (dialog.open ? dialog : document.body).append(toastBox); // nothing outside an open dialog can lie over it
  toastBox.className = mood;
  toastBox.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (toastBox.textContent = ""), mood === "bad" ? 6000 : 2000);
}
