"""What the rules raise."""


class RulesError(ValueError):
    """The root of every error that the rules raise."""


class Invalid(RulesError):
    """Text or numbers that describe no square, position or play at all."""


class Forbidden(RulesError):
    """An action that is well formed, but that the rules forbid here. Subclasses carry a typed `reason`."""
