"""The ways in which either game can end."""

from enum import StrEnum


class Ending(StrEnum):
    PLAYED_OUT = "played_out"
    DROPPED = "dropped"
    RESIGNED = "resigned"
    TIME = "time"
