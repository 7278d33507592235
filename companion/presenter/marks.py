"""What can be marked on either board. Each mark has a shape of its own, so colour never speaks alone."""

from enum import StrEnum, auto


class Mark(StrEnum):
    LAST = auto()  # a dot on the last disc played
    LEGAL = auto()  # a dot where one may play, or on a checker that may move
    PLACE = auto()  # a see-through piece where one is wanted
    FLIP = auto()
    REMOVE = auto()
    NOTICE = auto()  # a ring round what the text speaks of
    WRONG = auto()
