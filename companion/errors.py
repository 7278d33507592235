"""The root of the errors that a person can mend."""


class CompanionError(Exception):
    """Shown as one line that names the cause, with exit status 1."""


class UsageError(CompanionError):
    """The command line itself is wrong: exit status 2."""
