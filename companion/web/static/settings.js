// The companion's settings, each saved as it is changed, and the links to share.

import { get, post } from "./api.js";
import { h, svg } from "./dom.js";
import { askFirst, banner, button, copyable, dock, field, heading, select, sheet, toast } from "./widgets.js";
import { offeringNames } from "./players.js";
import { _ } from "./words.js";

export default async function (page) {
  let answer;
  let opened = false; // whether "This game" is unfolded
  const unsaved = new Map(); // for each field whose saving failed, the arguments to try again with

  // The page then shows what is in force, since one choice may bring others with it.
  async function save(key, value, thisGame) {
    const name = `${key} ${thisGame}`;
    unsaved.delete(name);
    try {
      await post("settings", { key, value, this_game: thisGame });
    } catch (error) {
      unsaved.set(name, [key, value, thisGame]);
      await load().catch(draw);
      throw error;
    }
    if (key === "language") return location.reload();
    await load();
    toast(_("Saved"));
  }

  async function saveAgain() {
    for (const request of [...unsaved.values()]) await save(...request);
  }

  function control({ key, label, value, choices }, thisGame) {
    if (choices) return field(label, select(choices, value, (chosen) => save(key, chosen, thisGame)));
    return field(label, h("input", { value, maxlength: 60, ...offeringNames(key), onchange: (event) => save(key, event.target.value, thisGame) }));
  }

  async function renew() {
    await post("renew");
    await load();
    share();
    toast(_("The old links no longer work."));
  }

  function share() {
    const { watch_key: key, code } = answer;
    const ask = () => askFirst(_("Make new links?"), _("The old ones stop working, on every other phone. This browser stays in."), _("New links"), renew);
    sheet(_("For spectators"), () => [
      h("p", { class: "quiet" }, _("They can change nothing, and never see the camera's pictures.")),
      code && qr(code),
      copyable(_("Link for watching"), `${location.origin}/watch?key=${key}`),
      copyable(_("Overlay for a stream"), `${location.origin}/overlay?key=${key}`),
      button(_("Your own link"), ownLink, { picture: "person" }),
      button(_("New links"), ask, { picture: "flip" }),
    ]);
  }

  function ownLink() {
    sheet(_("Your own link"), () => [
      h("p", { class: "quiet" }, _("It opens this page in another browser. Whoever has it can change and delete everything.")),
      copyable(_("Your own link"), `${location.origin}/?key=${answer.own_key}`),
    ]);
  }

  async function load() {
    answer = await get("settings");
    draw();
  }

  function draw() {
    const section = (title, fields, thisGame) =>
      h("section", { class: "card settings" }, h("h2", {}, title), fields.map((each) => control(each, thisGame)));
    const fold = { open: opened, ontoggle: (event) => (opened = event.target.open) };
    const warning = banner("bad", "warning", h("span", { class: "grow" }, _("Not saved yet")), button(_("Try again"), saveAgain));
    page.unsaved = unsaved.size > 0;
    page.show(
      heading(_("Settings"), "", null, button(_("Share"), share, { picture: "eye" })),
      answer.this_game && h("details", fold, h("summary", {}, _("This game")), section("", answer.this_game, true)),
      h("p", { class: "quiet" }, _("Names, rules and clock below are for the next new game.")),
      h("div", { class: "columns" }, answer.sections.map(([title, fields]) => section(title, fields, false))),
      answer.reports.length > 0 && h("section", { class: "card" }, h("h2", {}, _("That was wrong")), h("div", { class: "tiles" }, answer.reports.map(report))),
      dock(page.unsaved && warning),
    );
  }

  await load();
}

const report = (number) => button(_("Report {number}", { number }), `/reports/${number}.zip`, { picture: "download" });

function qr(rows) {
  const dark = rows.flatMap((row, y) => [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  return svg("svg", { class: "qr", viewBox, role: "img", "aria-label": _("Link for watching") }, svg("path", { d: dark.join("") }));
}
