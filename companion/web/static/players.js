// The people who play here, and each one's page.

import { get, post, remove, sleep } from "./api.js";
import { h, patch, svg } from "./dom.js";
import { icon } from "./icons.js";
import { askFirst, banner, button, closeSheet, empty, field, gameName, heading, iconButton, joined, select, sheet } from "./widgets.js";
import { _ } from "./words.js";

const POLL_MS = 3000;
const LISTED = 60;

const roster = document.body.appendChild(h("datalist", { id: "people" }));

/** The properties that let the field of a player's name offer those on the roster. */
export function offeringNames(key) {
  const onfocus = async () => patch(roster, (await get("players")).map(({ name }) => h("option", { value: name })));
  return key.endsWith("_name") && { list: roster.id, onfocus };
}

export async function players(page) {
  const people = await get("players");
  const add = () => askName(_("New name"), "", async (name) => (location.hash = `#/players/${(await post("players", { name })).id}`));
  const row = ({ id, name, games }) => button(name, `#/players/${id}`, { picture: "person", note: _("Games: {count}", { count: games }) });
  const draw = (search = "") =>
    page.show(
      heading(_("Players"), "", null, button(_("New name"), add, { picture: "plus" })),
      people.length > LISTED && h("input", { type: "search", "aria-label": _("Search"), placeholder: _("Search"), oninput: (event) => draw(event.target.value) }),
      people.length
        ? h("div", { class: "rows many" }, people.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase())).slice(0, LISTED).map(row))
        : empty("person", _("Nobody has a name here yet."), _("Names in stored games become players, each with results and puzzles of their own.")),
    );
  draw();
}

export async function player(page, id) {
  let person;
  async function load() {
    person = await get(`players/${id}`);
    page.show(
      heading(person.name, "", "#/players", iconButton("pencil", _("Rename or merge"), edit)),
      person.unreviewed > 0 && banner("advice", "clock", _("Games left to analyse: {count}", { count: person.unreviewed })),
      person.forms.length ? h("div", { class: "compared" }, person.forms.map(form)) : empty("chart", _("No games yet. Pick this name for the next one.")),
      person.due > 0 && button(_("Your own mistakes"), `#/puzzles/own/${id}`, { picture: "bulb", note: person.puzzles, class: "primary own" }),
      person.games.length > 0 && h("section", { class: "card stack" }, h("h2", {}, _("Latest games")), h("div", { class: "rows many" }, person.games.map(played))),
    );
  }

  async function change(what, name) {
    await post(`players/${id}/${what}`, { name });
    closeSheet();
    await load();
  }

  async function edit() {
    const others = (await get("players")).filter((each) => each.id !== Number(id)).map(({ name }) => [name, name]);
    const merge = (name) => askFirst(_("Are they one person?"), `${name} = ${person.name}. ${_("This cannot be undone.")}`, _("Yes, merge them"), () => change("merge", name));
    const drop = () => askFirst(_("Remove this player?"), _("This cannot be undone."), _("Remove"), () => remove(`players/${id}`).then(() => (location.hash = "#/players")));
    const former = (name) => button(_("Free “{name}” for someone else", { name }), () => change("free", name));
    askName(
      _("Rename or merge"),
      person.name,
      (name) => change("name", name),
      others.length > 0 && field(_("Which name is the same person?"), select([["", "–"], ...others], "", merge)),
      person.former_names.length > 0 && [h("h3", {}, _("Former names, which still lead here")), person.former_names.map(former)],
      person.removable && button(_("Remove"), drop, { picture: "trash" }),
    );
  }

  await load();
  while (person.unreviewed && !(await sleep(POLL_MS), page.signal.aborted)) await load();
}

export function askName(title, value, save, ...more) {
  function onsubmit(event) {
    event.preventDefault();
    return save(event.target.elements.person.value);
  }
  const input = h("input", { name: "person", value, required: true, maxlength: 60, autocomplete: "off" });
  sheet(title, () => [h("form", { class: "stack", onsubmit }, field(_("Name"), input), h("button", { class: "primary" }, _("Save"))), more]);
}

const played = ({ id, game, day, opponent, result }) =>
  h("a", { class: "button", href: `#/games/${id}/review` }, icon(game === "reversi" ? "discs" : "die"), h("span", { class: "grow" }, opponent, h("small", {}, day)), h("b", {}, result));

const form = ({ game, score, lately, rivals, ratings }) =>
  h(
    "section",
    { class: "card stack" },
    h("header", {}, h("h2", { class: "grow" }, gameName(game)), score),
    h("b", { class: "lately" }, lately),
    ratings.length > 0 && [chart(ratings), h("small", {}, _("Game by game. Higher up is better"))],
    rivals.length > 0 && h("table", { class: "rivals", "aria-label": _("Head to head") }, rivals.map(([name, told]) => h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, told)))),
  );

function chart(ratings) {
  const [width, height, left] = [340, 130, 44];
  const worst = ratings.reduce((one, other) => (other.value > one.value ? other : one));
  const y = (value) => 12 + (value / Math.max(1, worst.value)) * (height - 24);
  const x = (nth) => left + ((nth + 0.5) / ratings.length) * (width - left);
  const level = ({ value, text }) => [svg("path", { class: "axis", d: `M${left} ${y(value)}H${width}` }), svg("text", { x: left / 2, y: y(value) }, text)];
  return svg(
    "svg",
    { class: "graph ratings", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": _("Game by game. Higher up is better") },
    level({ value: 0, text: "0" }),
    worst.value >= 1 && level(worst),
    svg("path", { class: "lead", d: `M${ratings.map(({ value }, nth) => `${x(nth)} ${y(value)}`).join("L")}` }),
    ratings.map(({ id, day, value, text }, nth) =>
      svg("a", { href: `#/games/${id}/review` }, svg("title", {}, joined(day, text)), svg("circle", { cx: x(nth), cy: y(value), r: 5 })),
    ),
  );
}
