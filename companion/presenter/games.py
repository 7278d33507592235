"""Each game's presenter."""

from companion.analysis.diagram import Diagram
from companion.presenter import backgammon, reversi
from companion.presenter.colours import Colours, legible
from companion.presenter.pictures import Picture
from companion.presenter.table import Presenter
from vision.evidence import Palette

PRESENTERS: dict[str, Presenter] = {"reversi": reversi, "backgammon": backgammon}


def picture_of(diagram: Diagram) -> Picture:
    return PRESENTERS[diagram.game].diagram_picture(diagram)


def colours_of(game: str, palette: Palette | None = None) -> Colours:
    return legible(palette, PRESENTERS[game].COLOURS)
