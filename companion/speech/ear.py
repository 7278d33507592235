"""Rewrites the screen's words for the ear: "13/8*" becomes "from 13 to 8 with a hit"."""

import re

from companion.language import N_, _

_PLACE = r"(?:bar|off|\d{1,2})\*?"
_WAY = rf"{_PLACE}(?:/{_PLACE})+(?:\([2-4]\))?"
PLAY = re.compile(rf"(?<![\w/]){_WAY}(?: +{_WAY})*(?![\w/])")
ROLL = re.compile(r"\b([1-6])-([1-6])\b")
_SQUARE = r"\b[a-j](?:10|[1-9])\b"
# Each is said with a pause, without which "a3" is heard as "a three" or "eight three".
SQUARES = re.compile(rf"{_SQUARE}(?:, {_SQUARE})*")
MARKUP = re.compile(r"[\[\]<>\x00-\x1f\ud800-\udfff]")  # a voice would take these, in a name, for orders
TOGETHER = {"2": N_("two checkers {way}"), "3": N_("three checkers {way}"), "4": N_("four checkers {way}")}


def for_the_ear(text: str) -> str:
    text = MARKUP.sub(" ", text).replace(" ·", ",")
    text = re.sub(r"(?<=\d) …", lambda _dots: " " + _("and more"), text)
    # A voice may say a sign in English, whatever its language.
    text = re.sub(r"(?<!\w)\+(?=\d)", "", text)
    text = re.sub(r"−(?=\d)", lambda _sign: _("minus") + " ", text)
    text = ROLL.sub(lambda roll: _("{first} and {second}").format(first=roll[1], second=roll[2]), text)
    # "Point 15" is heard as a fraction.
    text = re.sub(r"\b(from|to) point (?=\d)", r"\1 ", text)
    text = PLAY.sub(lambda play: _listed([_way(way) for way in play[0].split()]), text)
    text = SQUARES.sub(
        lambda squares: _listed([f"{name[0].upper()}, {name[1:]}" for name in squares[0].split(", ")]), text
    )
    text = text.replace("the bar to ", "the bar, to ")  # or espeak-ng runs it into one word
    return " ".join(text.split())


def _listed(parts: list[str]) -> str:
    *first, last = parts
    return _("{first}, and {last}").format(first=", ".join(first), last=last) if first else last


def _way(notation: str) -> str:
    stops, _bracket, count = notation.rstrip(")").partition("(")
    start, *ends = stops.split("/")
    way = ""
    for end in ends:
        way = _onward(way, end.rstrip("*")) if way else _leg(start, end.rstrip("*"))
        if end.endswith("*"):
            way = _("{way} with a hit").format(way=way)
    return _(TOGETHER[count]).format(way=way) if count else way


def _leg(start: str, end: str) -> str:
    if end == "off":
        return _("from {start} off the board").format(start=start)
    if start == "bar":
        return _("from the bar to {end}").format(end=end)
    return _("from {start} to {end}").format(start=start, end=end)


def _onward(way: str, end: str) -> str:
    return (_("{way}, then off the board") if end == "off" else _("{way}, then on to {end}")).format(
        way=way, end=end
    )
