"""Words for people, kept untranslated until they are shown."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import Formatter

from companion.language import _, number_text


class _Formatter(Formatter):
    def format_field(self, value: object, spec: str) -> str:
        return number_text(value, spec) if spec and isinstance(value, int | float) else str(value)


@dataclass(frozen=True)
class Text:
    """A message and its placeholders' values. `str` gives it in the current language.

    A placeholder with a format, such as `{loss:.3f}`, is written as that language writes figures.
    """

    template: str
    values: "Mapping[str, str | int | float | Text]" = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash((self.template, frozenset(self.values.items())))

    def __str__(self) -> str:
        return _Formatter().vformat(_(self.template), (), self.values)


def phrase(template: str, /, **values: str | int | float | Text) -> Text:
    """Also marks a template that is written out in the call, for the catalogue."""
    return Text(template, values)


def verbatim(words: str) -> Text:
    """Words that are not ours to translate."""
    return Text("{words}", {"words": words})


def either(first: str | int, *others: str | int) -> str | int | Text:
    return phrase("{first} or {second}", first=first, second=either(*others)) if others else first


def text_of(cause: Exception | Text) -> Text:
    """An error that people may be shown has a `Text` as its first argument."""
    words = cause.args[0] if isinstance(cause, Exception) and cause.args else cause
    return words if isinstance(words, Text) else verbatim(str(cause))
