"""What a record is not sure of."""

from dataclasses import dataclass

from companion.referee import events as ev
from companion.referee.text import Text


@dataclass(frozen=True, slots=True)
class Doubt:
    """Something that the camera could not settle, or on which a file contradicts itself."""

    message: str
    after: int = 0  # how many of its game's actions come before it
    at: float = 0.0  # the second of the recording; 0 where there was none

    @property
    def heading(self) -> str:
        minutes, seconds = divmod(int(self.at), 60)
        return f"Doubt at {minutes}:{seconds:02}" if self.at else "Doubt"

    @property
    def event(self) -> ev.Doubt:
        return ev.Doubt(Text.of("{message}", message=self.message), self.at)
