"""A Reversi board."""

from companion.presenter.colours import Colours
from companion.presenter.pictures import DISCS, Cell, Mark, ReversiPicture
from companion.presenter.shades import Colour, darker, lighter
from companion.screen.boards.pieces import draw_badge, draw_ghost, draw_piece, draw_ring
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CORAL, GOLD, INK, SKY, ink_on

RIM = 20


class ReversiBoard:
    def __init__(self, box: Box, picture: ReversiPicture, colours: Colours) -> None:
        self.picture, self.colours = picture, colours
        self.shape = rows, columns = len(picture.rows), len(picture.rows[0])
        self.rim = RIM if picture.across else 4
        self.field = box.inset(self.rim).fit(columns / rows)
        self.side = self.field.w / columns

    def area(self, place: int) -> Box:
        return self._square(divmod(place, self.shape[1]))

    def _square(self, cell: Cell) -> Box:
        return Box(
            self.field.x + cell[1] * self.side, self.field.y + cell[0] * self.side, self.side, self.side
        )

    def draw(self, canvas: Canvas, before: tuple[str, ...] | None = None, progress: float = 1) -> None:
        """Discs that differ from `before` are drawn `progress` of the way through turning over."""
        picture, colours = self.picture, canvas.theme.board or self.colours
        frame = self.field.inset(-self.rim)
        canvas.stamp(frame, _paint_board, colours.board, self.shape, self.rim, picture.across, picture.down)
        for cell, mark in picture.marks.items():
            if mark is Mark.NOTICE or (picture.urgent and mark is not Mark.LAST):
                canvas.rect(self._square(cell).inset(1), SKY if mark is Mark.NOTICE else _tone(mark), 3)
        for line in picture.lines:
            canvas.line([self._square(end).centre for end in line], GOLD, self.side * 0.5)
            canvas.circle(self._square(line[1]).centre, self.side * 0.49, GOLD)
        if before is None or (len(before), len(before[0])) != self.shape:
            before = picture.rows
        for row, (now, was) in enumerate(zip(picture.rows, before, strict=True)):
            for column, (disc, old) in enumerate(zip(now, was, strict=True)):
                centre = self._square((row, column)).centre
                turning = old in DISCS and old != disc
                if disc in DISCS:
                    colour = colours.of(DISCS[old if turning and progress < 0.5 else disc])
                    draw_piece(
                        canvas, centre, self.side * 0.42, colour, abs(1 - 2 * progress) if turning else 1
                    )
                elif disc == "?":
                    canvas.label("?", centre, self.side * 0.5, ink_on(colours.board))
        for cell, mark in picture.marks.items():
            self._draw_mark(canvas, cell, mark, colours)

    def _draw_mark(self, canvas: Canvas, cell: Cell, mark: Mark, colours: Colours) -> None:
        centre, radius = self._square(cell).centre, self.side * 0.42
        tone = _tone(mark)
        match mark:
            case Mark.LAST | Mark.LEGAL:
                dot = radius * (0.45 if canvas.theme.large and mark is Mark.LEGAL else 0.3)
                canvas.circle(centre, dot + 1.5, INK)
                canvas.circle(centre, dot, tone)
            case Mark.PLACE:
                colour = colours.of(self.picture.wanted[cell])
                canvas.circle(centre, radius, colours.board)
                draw_ghost(canvas, centre, radius * 0.94, colour, tone)
            case Mark.FLIP:
                draw_ring(canvas, centre, radius * 0.94, tone)
                disc = DISCS.get(self.picture.rows[cell[0]][cell[1]])
                under = colours.of(disc) if disc else colours.board
                draw_icon(canvas, "flip", centre, radius * 1.15, ink_on(under))
            case Mark.REMOVE | Mark.WRONG:
                draw_ring(canvas, centre, radius * 0.94, tone)
                draw_badge(canvas, "cross" if mark is Mark.REMOVE else "help", centre, radius * 0.6, tone)
            case Mark.NOTICE:
                draw_ring(canvas, centre, radius * 0.94, tone)


def _tone(mark: Mark) -> Colour:
    return {Mark.LEGAL: SKY, Mark.NOTICE: SKY, Mark.REMOVE: CORAL, Mark.WRONG: CORAL}.get(mark, GOLD)


def _paint_board(
    canvas: Canvas, felt: Colour, shape: Cell, rim: float, across: tuple[str, ...], down: tuple[str, ...]
) -> None:
    rows, columns = shape
    field, groove = canvas.box.inset(rim), darker(felt, 1 if canvas.theme.large else 0.42)
    canvas.rect(canvas.box, darker(felt, 0.56), rim * 0.5 + 4)
    canvas.rect(field.inset(-1), groove, 4)
    for square in field.grid(rows, columns):
        canvas.rect(square.inset(1), felt, 3)
    if rows == columns > 6:
        for x in (2, columns - 2):
            for y in (2, rows - 2):
                canvas.circle(field.at(x / columns, y / rows), 4, groove)
    ink, size = lighter(felt, 1 if canvas.theme.large else 0.6), canvas.theme.coordinates
    for label, column in zip(across, field.columns(columns), strict=False):
        canvas.label(label, (column.centre[0], rim / 2 - 1), size, ink)
    for label, row in zip(down, field.rows(rows), strict=False):
        canvas.label(label, (rim / 2, row.centre[1]), size, ink)
