"""Sentences that wait to be translated until they are shown."""

from dataclasses import dataclass

from companion.language import _


@dataclass(frozen=True)
class Phrase:
    """`str(phrase)` is the sentence in the language of the moment."""

    message: str
    values: tuple[tuple[str, object], ...] = ()

    def __str__(self) -> str:
        return _(self.message).format(**dict(self.values))


def say(message: str, **values: object) -> Phrase:
    return Phrase(message, tuple(values.items()))


def joined(*phrases: Phrase | None) -> Phrase:
    """Several sentences as one paragraph."""
    parts = {f"part{number}": phrase for number, phrase in enumerate(phrases) if phrase}
    return say(" ".join(f"{{{name}}}" for name in parts), **parts)
