"""The root of the errors that a person can mend."""

from companion.text import Text


class CompanionError(Exception):
    """One line that names the cause. It is a `Text` wherever the screen or the page may show it."""

    def __init__(self, cause: Text | str, *, advice: str = "") -> None:
        super().__init__(cause)
        self.advice = advice  # what to type next, which only the command line tells


class UsageError(CompanionError):
    """The command line itself is wrong: exit status 2."""


class BadRequest(CompanionError):
    """No page of ours asks for such a thing."""


class Stale(CompanionError):
    """The request was meant for things as they were earlier."""


class NoDisplay(CompanionError):
    pass
