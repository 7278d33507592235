// A stored game's review: how well each side played, who was ahead, and every error.

import { get, post, sleep } from "./api.js";
import { board, die } from "./board.js";
import { h, svg } from "./dom.js";
import { PLAYERS, button, copyable, empty, field, heading, joined, options, piece, select, stepButton } from "./widgets.js";
import { _ } from "./words.js";

const POLL_MS = 500;

export default async function reviewed(page, id) {
  const game = await get(`games/${id}`);
  const head = (...notes) => heading(_("Review"), joined(game.names.join(" – "), ...notes), `#/games/${id}`);
  const guest = location.pathname === "/game";
  let review, nth, error, shown;
  let [player, byCost] = [null, false];
  while ((review = await get(`games/${id}/review`)).progress < 1) {
    const bar = h("progress", { value: review.progress });
    page.show(head(), empty("bulb", _("Looking through the game…"), _("You may leave this page meanwhile."), bar));
    await sleep(POLL_MS);
    if (page.signal.aborted) return;
  }

  const chosen = () => (byCost ? review.by_cost : [...review.errors.keys()]).filter((each) => [null, review.errors[each].player].includes(player));

  // An error that the list leaves out steps into it.
  function step(by) {
    const list = chosen();
    return list.length > 0 && go(list.at((list.includes(nth) ? list.indexOf(nth) + by : 0) % list.length));
  }

  function choose(whose, costliestFirst) {
    [player, byCost] = [whose, costliestFirst];
    draw();
  }

  async function go(wanted) {
    [error, nth] = [await get(`games/${id}/review/${wanted}`), wanted];
    look(error.alternatives.find((each) => each.played));
  }

  async function jump(wanted) {
    await go(wanted);
    document.querySelector(".error").scrollIntoView({ block: "start" });
  }

  function look(alternative) {
    shown = alternative;
    draw();
  }

  const row = (each) =>
    h(
      "button",
      { type: "button", "aria-pressed": String(each === shown), onclick: () => look(each) },
      h("span", { class: "grow" }, each.played ? _("{move} (played)", { move: each.label }) : each.label, h("small", {}, each.chances)),
      h("b", {}, each.score),
    );
  const stepper = () =>
    h(
      "section",
      { class: "card stack error" },
      h(
        "header",
        {},
        stepButton("back", _("Previous"), () => step(-1)),
        h("div", { class: "grow" }, h("h2", {}, review.errors[nth].title), h("p", { class: "quiet" }, joined(chosen().includes(nth) && `${chosen().indexOf(nth) + 1}/${chosen().length}`, review.errors[nth].cost))),
        stepButton("next", _("Next"), () => step(1)),
      ),
      h(
        "div",
        { class: "compared" },
        h("div", { class: "stack" }, board(shown.picture, game.colours), rolled(error.dice)),
        h(
          "div",
          { class: "stack" },
          h("p", {}, error.text),
          h("div", { class: "rows" }, error.alternatives.map(row)),
          !guest && button(_("Study this position"), `#/study/games/${id}/position/${encodeURIComponent(error.position)}`, { picture: "chart" }),
          copyable(game.game === "backgammon" ? "XGID" : _("Position"), error.position),
        ),
      ),
    );
  const listed = (index, each = review.errors[index]) =>
    h(
      "button",
      { type: "button", "aria-current": index === nth && "true", onclick: () => jump(index) },
      piece(each.player),
      h("span", { class: "grow" }, each.title, h("small", {}, each.cost)),
      review.biggest.includes(index) && h("span", { class: "rank" }, review.biggest.indexOf(index) + 1),
    );
  const outline = ({ result, heading: why, turning }) =>
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, result),
      turning !== null && [h("h3", {}, why), h("div", { class: "rows" }, listed(turning))],
    );
  async function deal(moves) {
    await post(`games/${id}/dealt`, { moves });
    await reviewed(page, id);
  }
  const dealt = () => field(_("Opening moves that were dealt"), select(review.dealt_choices.map((count) => [count, count]), review.dealt, deal));
  const everyError = () =>
    h(
      "section",
      { class: "card stack every" },
      h("h2", {}, _("Every error ({count})", { count: chosen().length })),
      options(_("Whose"), [[null, _("Both players")], ...PLAYERS.map((side, seat) => [side, review.cards[seat].name])], player, (side) => choose(side, byCost)),
      options(_("Order"), [[false, _("In the order of play")], [true, _("Costliest first")]], byCost, (order) => choose(player, order)),
      h("div", { class: "rows many" }, chosen().map((index) => listed(index))),
    );
  const draw = () =>
    page.show(
      head(review.opening),
      outline(review),
      h("div", { class: "compared" }, review.cards.map(card)),
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, _("Who was ahead, move by move")),
        h("h3", {}, piece("white"), review.cards[0].name),
        graph(review, jump),
        h("h3", {}, piece("black"), review.cards[1].name),
        game.game === "reversi" && h("small", {}, review.exact_from === null ? _("The line is an estimate.") : _("The dashed part is an estimate, and the rest is exact.")),
      ),
      error ? stepper() : empty("star", _("No mistakes worth a mention.")),
      error && everyError(),
      !guest && review.dealt_choices.length > 0 && h("section", { class: "card" }, dealt()),
      h("small", {}, _("Judged by: {engine}", { engine: review.judges })),
    );
  await (review.errors.length ? go(review.turning ?? review.biggest[0]) : draw());
}

const rolled = (dice) => dice.length > 0 && h("div", { class: "rolled" }, dice.map((face) => die({ face })));

const figures = (pairs) =>
  h("dl", { class: "figures" }, pairs.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))));

const card = ({ name, praise, figures: pairs }, seat) =>
  h(
    "section",
    { class: "card stack" },
    h("header", {}, piece(PLAYERS[seat]), h("h2", {}, name)),
    praise.length > 0 && h("ul", { class: "praise" }, praise.map((text) => h("li", {}, text))),
    figures(pairs),
  );

function graph({ lead, starts, exact_from, errors, biggest }, jump) {
  const [width, height] = [Math.min(innerWidth, 1100), 150];
  const x = (index) => 12 + (index * (width - 24)) / Math.max(1, lead.length - 1);
  const y = (value) => height / 2 - value * (height / 2 - 12);
  const points = lead.map((value, index) => `${x(index)} ${y(value)}`);
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": _("Who was ahead, move by move") },
    svg("path", { class: "area", d: `M${x(0)} ${y(0)}L${points.join("L")}V${y(0)}z` }),
    svg("path", { class: "axis", d: `M0 ${y(0)}H${width}${starts.map((index) => `M${x(index)} 0V${height}`).join("")}` }),
    svg("path", { class: "lead estimated", d: `M${points.slice(0, (exact_from ?? 0) + 1).join("L")}` }),
    svg("path", { class: "lead", d: `M${points.slice(exact_from ?? 0).join("L")}` }),
    biggest.map((nth, rank) => {
      const [cx, cy] = [x(errors[nth].index + 1), y(lead[errors[nth].index + 1])];
      return svg("g", { onclick: () => jump(nth) }, svg("circle", { cx, cy, r: 11 }), svg("text", { x: cx, y: cy }, rank + 1));
    }),
  );
}
