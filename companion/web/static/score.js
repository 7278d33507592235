// The score at which a match begins, as fields of a form.

import { h } from "./dom.js";
import { field, select } from "./widgets.js";
import { _ } from "./words.js";

/** They change `start.score` and `start.crawford_game`. */
export function startingScore(start) {
  function points(label, seat) {
    const oninput = (event) => (start.score = start.score.map((old, each) => (each === seat ? Number(event.target.value) : old)));
    return field(label, h("input", { type: "number", min: 0, max: 999, step: 1, value: start.score[seat], oninput }));
  }
  const answers = [[null, _("Yes, unless somebody doubles")], [true, _("Yes")], [false, _("No, it is over")]];
  return [
    h("div", { class: "pair" }, [_("White's starting score"), _("Black's starting score")].map(points)),
    field(_("At match point, is it the Crawford game?"), select(answers, start.crawford_game, (answer) => (start.crawford_game = answer))),
  ];
}
