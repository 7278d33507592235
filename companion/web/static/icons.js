// Line icons on a grid of 24. The presenter names those of the game's menu.

import { svg } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const EYE = `M2 12q10-14 20 0q-10 14-20 0${ring(12, 12, 2.5)}`;
const PATHS = {
  back: "M15 5l-7 7 7 7",
  blind: `${EYE}M4 20L20 4`,
  bulb: "M9 17v-2a6.5 6.5 0 1 1 6 0v2zM10 21h4",
  camera: `M3 7h4l2-3h6l2 3h4v12H3z${ring(12, 12.5, 3.2)}`,
  chart: "M5 20v-8M12 20V4M19 20V9",
  clock: `${ring(12, 12, 9)}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  die: "M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3M8.5 15.5h.01M12 12h.01M15.5 8.5h.01",
  discs: `${ring(15, 14.5, 6)}M5.5 14.3A6 6 0 1 1 13.5 5`,
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: EYE,
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  flip: "M4 8h15l-4-4M20 16H5l4 4",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01",
  menu: "M4 6h16M4 12h16M4 18h16",
  next: "M9 5l7 7-7 7",
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  person: `${ring(12, 8, 4)}M4 21q1-6 8-6t8 6`,
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  question: `${ring(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 17h.01`,
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5L21 21`,
  sliders: `M3 7h10M19 7h2M3 17h2M11 17h10${ring(16, 7, 3)}${ring(8, 17, 3)}`,
  star: "M12 3l2.7 6 6.3.7-4.7 4.3 1.3 6.5-5.6-3.3-5.6 3.3L7.7 14 3 9.7 9.3 9z",
  tick: "M4 13l5 5L20 7",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  warning: "M12 3l10 17H2zM12 10v4M12 17h.01",
};

export const icon = (name) =>
  name in PATHS &&
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
