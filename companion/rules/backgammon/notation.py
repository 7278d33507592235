"""Standard notation: `bar/22 13/7*/4 6/off(2)`."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from companion.rules.backgammon.steps import BAR, OFF, Dice, Step
from companion.rules.errors import Invalid
from companion.text import phrase

NAMES = {BAR: "bar", OFF: "off"}
PLACES = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF} | {str(number): number for number in range(BAR + 1)}
MOST_STEPS = 30


def place_name(place: int) -> str:
    return NAMES.get(place, str(place))


def format_steps(steps: Iterable[Step]) -> str:
    """One checker's steps are joined, naming only the points where it hit on the way."""
    ordered = sorted(steps, reverse=True)
    hits = {step.end for step in ordered if step.hit}
    paths: list[list[int]] = []
    for start, end, _ in ordered:
        # A checker that stays on the point takes the hit, so that only a real pick-and-pass shows as one.
        path = next((path for path in paths if path[-1] == start), None)
        if path is None:
            paths.append([start, end])
        else:
            path.append(end)
    stays = {path[-1] for path in paths}
    passing = hits - stays
    for path in paths:
        path[1:-1] = [place for place in path[1:-1] if place in passing]
        passing -= set(path[1:])
    words = []
    for (start, *stops), count in sorted(Counter(map(tuple, paths)).items(), reverse=True):
        word = "/".join([place_name(start), *(place_name(stop) + "*" * (stop in hits) for stop in stops)])
        words.append(f"{word}({count})" if count > 1 else word)
        hits -= set(stops)
    return " ".join(words)


def parse_steps(text: str) -> tuple[Step, ...]:
    """The hops as written, which may each span several dice. The bar may be 25, and off 0."""
    steps: list[Step] = []
    for word in re.sub(r"\s+\(", "(", text.lower().replace(",", " ")).split():
        found = re.fullmatch(r"(\w+\*?(?:[/-]\w+\*?)+)(?:\(([1-4])\))?(\*?)", word)
        stops = re.split("[/-]", found[1] + found[3]) if found else []
        if not found or any(stop.rstrip("*") not in PLACES for stop in stops):
            raise Invalid(phrase("{word} is not a move such as 13/9", word=repr(word[:20])))
        hops = [Step(PLACES[a.rstrip("*")], PLACES[b.rstrip("*")], "*" in b) for a, b in pairwise(stops)]
        steps += hops + [hop._replace(hit=False) for hop in hops] * (int(found[2] or 1) - 1)
        if len(steps) > MOST_STEPS:
            raise Invalid(phrase("the play has too many moves"))
    return tuple(steps)


def parse_dice(text: str) -> Dice:
    found = re.fullmatch(r"([1-6])[-, ]?([1-6])", text.strip())
    if not found:
        raise Invalid(phrase("{text} is not a roll such as 31", text=repr(text[:20])))
    return int(found[1]), int(found[2])
