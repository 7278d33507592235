"""Words for the players, kept untranslated until they are shown."""

from dataclasses import dataclass
from typing import Self

from companion.language import _


@dataclass(frozen=True)
class Text:
    """A message and its placeholders' values. `str` gives it in the current language."""

    template: str
    values: tuple[tuple[str, "str | int | Text"], ...] = ()

    @classmethod
    def of(cls, template: str, /, **values: "str | int | Text") -> Self:
        return cls(template, tuple(values.items()))

    def __str__(self) -> str:
        return _(self.template).format(**dict(self.values))
