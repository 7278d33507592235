// The presenter's pictures of a board, and dice, as SVG.

import { classes, svg } from "./dom.js";
import { _ } from "./words.js";

const BAR = 24;
const OFF = 25;
const rgb = (colour) => `rgb(${colour})`;
const range = (count) => [...Array(count).keys()];
const label = (x, y, text, look, fill) => svg("text", { x, y, class: look, fill }, String(text));

/** Each of the `spots` is a button, which calls `pick` with it. One with a `figure` shows that. */
export function board(picture, colours, spots = [], pick) {
  const [width, height, areaOf, ...layers] = ("rows" in picture ? reversi : backgammon)(picture, colours);
  const repeats = "points" in picture; // a checker is moved by two quick taps, on points narrower than a finger
  const button = (each) => spot({ ...areaOf(each.place), "data-repeats": repeats }, each.label, () => pick(each));
  const buttons = [...spots].sort((a, b) => a.place - b.place).map(button);
  const figures = spots.filter((each) => "figure" in each).map((each) => figure(areaOf(each.place), each.figure, each.look));
  return svg(
    "svg",
    { class: "board", viewBox: `0 0 ${width} ${height}`, role: spots.length ? "group" : "img", "aria-label": _("Board") },
    svg("rect", { width, height, rx: 14, class: "wood" }),
    [...layers, figures, buttons].map((layer) => svg("g", {}, layer)),
  );
}

/** It is a dot while it has no text. */
function figure({ x, y, width, height }, text, look) {
  const [cx, cy] = [x + width / 2, y + height / 2];
  const plate = svg("rect", { x: x + 0.06 * width, y: y + 0.16 * height, width: 0.88 * width, height: 0.68 * height, rx: 8 });
  const inside = text ? [plate, svg("text", { x: cx, y: cy, "font-size": width * 0.44 }, text)] : svg("circle", { cx, cy, r: width * 0.11 });
  return svg("g", { class: classes("figure", look) }, inside);
}

function spot(area, name, choose) {
  function onkeydown(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    return choose();
  }
  return svg("rect", { ...area, class: "spot", role: "button", tabindex: 0, "aria-label": name, onclick: choose, onkeydown });
}

function disc(cx, cy, r, player, colours, look) {
  const fill = rgb(player === "white" ? colours.light : colours.dark);
  return svg(
    "g",
    { class: classes("disc", player, look) },
    svg("circle", { cx, cy, r, fill }),
    svg("circle", { cx, cy, r: r * 0.68, class: "groove" }),
  );
}

// Each has a shape of its own, so that colour never speaks alone.
function mark(kind, x, y, r) {
  const arm = r * 0.5;
  const look = `mark ${kind}`;
  if (kind === "last" || kind === "legal") return svg("circle", { cx: x, cy: y, r: r * 0.26, class: look });
  if (kind === "notice" || kind === "movable") return svg("circle", { cx: x, cy: y, r, class: look });
  if (kind === "place") return svg("g", {}, svg("circle", { cx: x, cy: y, r, class: look }), svg("path", { d: `M${x - arm} ${y}h${2 * arm}M${x} ${y - arm}v${2 * arm}`, class: "mark plus" }));
  const cross = `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
  const turn = `M${x - arm} ${y}a${arm} ${arm} 0 1 1 ${arm} ${arm}m5-5l-5 5 5 5`;
  return svg("path", { d: kind === "flip" ? turn : cross, class: look });
}

function reversi(picture, colours) {
  const [edge, field, size] = [26, 448, picture.rows.length];
  const side = field / size;
  const centre = (index) => edge + (Number(index) + 0.5) * side;
  const cells = range(size).flatMap((row) => range(size).map((column) => [row, column]));
  const grid = range(size - 1).map((n) => `M${edge + (n + 1) * side} ${edge}v${field}M${edge} ${edge + (n + 1) * side}h${field}`);
  const r = side * 0.41;
  return [
    field + 2 * edge,
    field + 2 * edge,
    (place) => ({ x: edge + (place % size) * side, y: edge + Math.floor(place / size) * side, width: side, height: side }),
    [
      svg("rect", { x: edge, y: edge, width: field, height: field, rx: 4, fill: rgb(colours.board) }),
      svg("path", { d: grid.join(""), class: "grid" }),
      picture.across.map((text, column) => label(centre(column), edge / 2, text, "edge")),
      picture.down.map((text, row) => label(edge / 2, centre(row), text, "edge")),
    ],
    cells.map(([row, column]) => {
      const lying = { W: "white", B: "black" }[picture.rows[row][column]];
      const wanted = picture.marks[[row, column]] === "place" && picture.wanted[[row, column]];
      const shown = (lying || wanted) && disc(centre(column), centre(row), r, lying || wanted, colours, !lying && "wanted");
      return svg("g", {}, shown);
    }),
    picture.lines.map((ends) =>
      svg("polyline", { points: ends.map(([row, column]) => [centre(column), centre(row)]), class: "capture" }),
    ),
    Object.entries(picture.marks).map(([cell, kind]) => mark(kind, ...cell.split(",").reverse().map(centre), r)),
  ];
}

// Backgammon's measures. A lane at each side holds the cube, and the checkers that are borne off.
const [LANE, POINT, SPINE, EDGE, FIELD, RADIUS, STACK] = [50, 42, 42, 26, 430, 19, 5];
const [WIDTH, HEIGHT] = [2 * LANE + 12 * POINT + SPINE, 2 * EDGE + FIELD];
const across = (place) => LANE + ((place % 12) + 0.5) * POINT + (place % 12 >= 6) * SPINE;
const inward = (bottom, depth) => (bottom ? HEIGHT - EDGE - depth : EDGE + depth);

function backgammon(picture, colours) {
  const { homes_right: right, white_bottom: whiteBottom } = picture.layout;
  const isBottom = (player) => whiteBottom === (player === "white");
  const [trayX, cubeX] = right ? [WIDTH - LANE / 2, LANE / 2] : [LANE / 2, WIDTH - LANE / 2];
  const players = ["white", "black"];

  function count(player, place) {
    if (place >= BAR) return (place === BAR ? picture.bar : picture.off)[players.indexOf(player)];
    return Math.max(0, picture.points[place] * (player === "white" ? 1 : -1));
  }

  // Where a player's nth checker on a place lies, from 0.
  function at(player, place, nth) {
    const depth = RADIUS + 1 + Math.max(0, Math.min(nth, STACK - 1)) * 2 * RADIUS;
    if (place === OFF) return [trayX, inward(isBottom(player), 7 + Math.max(0, nth) * 12)];
    if (place === BAR) return [WIDTH / 2, inward(!isBottom(player), FIELD / 2 - 12 - depth)];
    return [across(place), inward(place >= 12, depth)];
  }

  function pointNumber(place) {
    const fromHome = right ? 11 - (place % 12) : place % 12;
    return place >= 12 === isBottom(picture.numbered ?? picture.player) ? fromHome + 1 : 24 - fromHome;
  }

  function checkers(player, place) {
    const all = count(player, place);
    const [own, other] = player === "white" ? [colours.light, colours.dark] : [colours.dark, colours.light];
    if (place === OFF) {
      const edgeOn = ([x, y]) => svg("rect", { x: x - 17, y: y - 5, width: 34, height: 10, rx: 3, fill: rgb(own) });
      return svg("g", { class: `disc ${player}` }, range(all).map((nth) => edgeOn(at(player, OFF, nth))));
    }
    return [
      range(Math.min(all, STACK)).map((nth) => disc(...at(player, place, nth), RADIUS, player, colours)),
      all > STACK && label(...at(player, place, STACK), all, "count", rgb(other)),
    ];
  }

  // A move that is made already ends on its checker, and one still to make begins on it.
  function arrows(list, made) {
    return list.map(({ player, start, end }, index) => {
      const earlier = (key, place) => list.slice(0, index).filter((arrow) => arrow[key] === place).length;
      const [left, landed] = [earlier("start", start), earlier("end", end)];
      const [x1, y1] = at(player, start, count(player, start) + (made ? left : -1 - left));
      const [x2, y2] = at(player, end, count(player, end) + (made ? -1 - landed : landed));
      const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
      const d = `M0-2.5H${Math.hypot(x2 - x1, y2 - y1) - 17}v-7.5l17 10-17 10v-7.5H0z`;
      return svg("path", { d, transform: `translate(${x1} ${y1}) rotate(${angle})`, class: made ? "arrow made" : "arrow" });
    });
  }

  // The player's way round the board, from the 24-point to the tray.
  function route() {
    const [far, bend] = right ? [across(11), across(1)] : [across(0), across(10)];
    const [down, onward] = [isBottom(picture.player) ? 1 : -1, right ? 1 : -1];
    const turn = `A40 40 0 0 ${Number(down !== onward)} ${bend} ${HEIGHT / 2 + 40 * down}`;
    const head = `m${-14 * onward}-12l${14 * onward} 12l${-14 * onward} 12`;
    return svg("path", { d: `M${far} ${HEIGHT / 2 - 40 * down}H${bend}${turn}H${trayX}${head}`, class: "route" });
  }

  function triangle(place) {
    const [x, bottom] = [across(place), place >= 12];
    const d = `M${x - POINT / 2 + 1} ${inward(bottom, 0)}h${POINT - 2}L${x} ${inward(bottom, 182)}z`;
    return [
      svg("path", { d, fill: rgb(colours.points[(place + bottom) % 2]) }),
      label(x, inward(bottom, -EDGE / 2), pointNumber(place), "edge"),
    ];
  }

  function cube() {
    const y = picture.cube_owner ? inward(isBottom(picture.cube_owner), 20) : HEIGHT / 2;
    const face = svg("rect", { x: cubeX - 18, y: y - 18, width: 36, height: 36, rx: 7, class: "cube-face" });
    return [face, label(cubeX, y, picture.cube, "cube-value")];
  }

  // How many checkers to take off a place, and how many to put on.
  function changes([key, counts]) {
    const place = Number(key);
    const wanted = counts.map((count, nth) => count && [["remove", "add"][nth], "−+"[nth] + count]).filter(Boolean);
    return wanted.map(([look, text], nth) => {
      const [x, y] = [place === BAR ? WIDTH / 2 : across(place), inward(place >= 12, 198 - 32 * nth)];
      return svg("g", { class: `change ${look}` }, svg("rect", { x: x - 19, y: y - 14, width: 38, height: 28, rx: 8 }), label(x, y, text));
    });
  }

  function areaOf(place) {
    const x = (place === OFF ? trayX : place === BAR ? WIDTH / 2 : across(place)) - POINT / 2;
    const [y, height] = place >= BAR ? [EDGE, FIELD] : [place >= 12 ? HEIGHT / 2 : EDGE, FIELD / 2];
    return { x, y, width: POINT, height };
  }

  return [
    WIDTH,
    HEIGHT,
    areaOf,
    [
      [0, 6].map((first) =>
        svg("rect", { x: across(first) - POINT / 2, y: EDGE, width: 6 * POINT, height: FIELD, fill: rgb(colours.board) }),
      ),
      svg("rect", { x: trayX - 19, y: EDGE, width: 38, height: FIELD, rx: 5, class: "tray" }),
      range(BAR).map(triangle),
    ],
    range(OFF + 1).map((place) => svg("g", {}, players.map((player) => checkers(player, place)))),
    picture.cube && cube(),
    Object.entries(picture.marks).map(([key, kind]) => {
      const place = Number(key);
      const top = Math.max(count(picture.player, place), place < BAR ? Math.abs(picture.points[place]) : 0);
      return mark(kind === "legal" ? "movable" : kind, ...at(picture.player, place, kind === "place" ? count(picture.player, place) : top - 1), RADIUS);
    }),
    Object.entries(picture.changes).map(changes),
    [arrows(picture.trails, true), arrows(picture.arrows, false), picture.route && route()],
  ];
}

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]; // on a grid of nine

/** No `face` is a die that is unclear. */
export function die({ face, spent, dark }) {
  return svg(
    "svg",
    { class: classes("die", spent && "spent", dark && "dark"), viewBox: "0 0 40 40", role: "img", "aria-label": face ?? "?" },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    face
      ? PIPS[face - 1].map((n) => svg("circle", { cx: 11 + (n % 3) * 9, cy: 11 + Math.floor(n / 3) * 9, r: 3.5 }))
      : label(20, 20, "?"),
  );
}

export const faces = () => [1, 2, 3, 4, 5, 6].map((face) => [face, die({ face })]);
