// A stored game's review: who was ahead, and the biggest mistakes.

import { get, sleep } from "./api.js";
import { board } from "./board.js";
import { h, svg } from "./dom.js";
import { empty, heading, piece } from "./widgets.js";
import { _ } from "./words.js";

const POLL_MS = 500;

export default async function (page, id) {
  const game = await get(`games/${id}`);
  const head = (note) => heading(_("Review"), note, `#/games/${id}`);
  const names = game.names.join(" – ");
  while (!page.signal.aborted) {
    const { review, done, progress, problems } = await get(`games/${id}/review`);
    if (review) return page.show(head(`${names} · ${review.engine}`), shown(review, game));
    if (done) return page.show(head(names), empty("warning", problems.join(" ")));
    page.show(head(names), empty("bulb", _("Looking through the game…"), "", h("progress", { value: progress })));
    await sleep(POLL_MS);
  }
}

function shown(review, game) {
  const side = (label, move, picture) => h("figure", {}, board(picture, game.colours), h("figcaption", {}, `${label}: `, h("b", {}, move)));
  const mistake = (each, index) =>
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, h("span", { class: "rank" }, index + 1), each.title),
      h("p", {}, each.text),
      h("p", { class: "quiet" }, each.cost),
      h("div", { class: "compared" }, side(_("As played"), each.move, each.played), side(_("Better move"), each.better_move, each.better)),
    );
  return [
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, _("Who was ahead, move by move")),
      h("h3", {}, piece("white"), game.names[0]),
      graph(review),
      h("h3", {}, piece("black"), game.names[1]),
    ),
    review.mistakes.length ? review.mistakes.map(mistake) : empty("star", _("No mistakes worth a mention.")),
  ];
}

function graph({ lead, starts, mistakes }) {
  const [width, height] = [Math.min(innerWidth, 900), 150];
  const x = (index) => 12 + (index * (width - 24)) / Math.max(1, lead.length - 1);
  const y = (value) => height / 2 - value * (height / 2 - 12);
  const line = lead.map((value, index) => `${x(index)} ${y(value)}`).join("L");
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": _("Who was ahead, move by move") },
    svg("path", { class: "area", d: `M${x(0)} ${y(0)}L${line}V${y(0)}z` }),
    svg("path", { class: "axis", d: `M0 ${y(0)}H${width}${starts.map((index) => `M${x(index)} 0V${height}`).join("")}` }),
    svg("path", { class: "lead", d: `M${line}` }),
    mistakes.map(({ index }, rank) => {
      const [cx, cy] = [x(index + 1), y(lead[index + 1])];
      return [svg("circle", { cx, cy, r: 11 }), svg("text", { x: cx, y: cy }, rank + 1)];
    }),
  );
}
