"""A backgammon board. Places are numbered as in `Layout`."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from companion.presenter.colours import Colours
from companion.presenter.pictures import BackgammonPicture, Mark
from companion.presenter.shades import Colour, darker, lighter
from companion.referee.layout import BAR_PLACE, OFF_PLACE
from companion.referee.view import Arrow
from companion.rules.player import Player
from companion.screen.boards.pieces import draw_badge, draw_cube, draw_ghost, draw_piece, draw_ring
from companion.screen.kit.box import Box, Point, between
from companion.screen.kit.canvas import Canvas
from companion.screen.kit.theme import CORAL, GOLD, INK, MINT, SKY, ink_on

IN_LINE = 5  # a taller stack is drawn as five, with its count on the last
MOST_ARROWS = 6  # more would be a tangle, so only their ends are marked
RIM = 20


class Ground:
    """Where the parts of a board lie in a box."""

    def __init__(self, box: Box, homes_right: bool) -> None:
        inside = box.inset(8, RIM)
        self.tray, self.field = (inside.cut_right if homes_right else inside.cut_left)(box.w * 0.058, 6)
        self.bar = Box.around(self.field.centre, self.field.w * 0.085, self.field.h)
        self.halves = self.field.columns(2, self.bar.w)
        self.points = [
            point for row in range(2) for half in self.halves for point in half.rows(2)[row].columns(6)
        ]
        self.radius = min(self.points[0].w * 0.485, self.field.h * 0.044)


class BackgammonBoard:
    def __init__(self, box: Box, picture: BackgammonPicture, colours: Colours) -> None:
        self.box, self.picture, self.colours = box, picture, colours
        self.ground = Ground(box, picture.layout.homes_right)

    def area(self, place: int) -> Box:
        if place == OFF_PLACE:
            return self.ground.tray.rows(2)[self._sits_below(self.picture.player)]
        return self.ground.bar if place == BAR_PLACE else self.ground.points[place]

    def draw(self, canvas: Canvas) -> None:
        picture, self.colours = self.picture, canvas.theme.board or self.colours
        canvas.stamp(self.box, _paint_board, self.colours, picture.layout.homes_right)
        self._draw_numbers(canvas)
        for place, mark in picture.marks.items():
            if mark is Mark.NOTICE and place < BAR_PLACE:
                draw_point(canvas, self.area(place), place < 12, SKY)
        if picture.route:
            self._draw_route(canvas)
        if picture.cube:
            owner, size = picture.cube_owner, self.ground.bar.w - 2
            reach = 0 if owner is None else (self.ground.bar.h - size) * (self._sits_below(owner) - 0.5)
            draw_cube(canvas, self.ground.bar.moved(0, reach).centre, size, picture.cube)
        for player in Player:
            for place in range(OFF_PLACE):
                self._draw_stack(canvas, player, place)
            self._draw_borne_off(canvas, player)
        for place, mark in picture.marks.items():
            self._draw_mark(canvas, place, mark)
        self._draw_changes(canvas)
        self._draw_trails(canvas)
        self._draw_arrows(canvas)

    def _sits_below(self, player: Player) -> bool:
        return self.picture.layout.white_bottom == (player is Player.WHITE)

    def _checker(self, player: Player, place: int, nth: int) -> Point:
        """The centre of a place's nth checker, from 0."""
        below = self._sits_below(player)
        if place == OFF_PLACE:
            return self.ground.tray.at(0.5, 0.8 if below else 0.2)
        if place == BAR_PLACE:
            return self.ground.bar.at(0.5, 0.28 if below else 0.72)  # nearer the home that it must enter
        point, depth = self.ground.points[place], (2 * min(max(nth, 0), IN_LINE - 1) + 1) * self.ground.radius
        return point.centre[0], point.y + depth if place < 12 else point.bottom - depth

    def _next_free(self, player: Player, place: int, moved: int = 0) -> Point:
        """Beyond the player's stack once it has grown by `moved`, and beyond a blot that would be hit."""
        own, other = (self.picture.count(side, place) for side in (player, player.opponent))
        return self._checker(player, place, own + moved + (other == 1))

    def _draw_numbers(self, canvas: Canvas) -> None:
        ink = lighter(self.colours.board, 1 if canvas.theme.large else 0.62)
        for point in range(1, 25):
            place = self.picture.layout.place(self.picture.numbered or self.picture.player, point)
            y = self.box.y + RIM / 2 if place < 12 else self.box.bottom - RIM / 2
            canvas.label(str(point), (self.area(place).centre[0], y), canvas.theme.coordinates, ink)

    def _draw_stack(self, canvas: Canvas, player: Player, place: int) -> None:
        count, colour = self.picture.count(player, place), self.colours.of(player)
        drawn = min(count, 1 if place == BAR_PLACE else IN_LINE)
        for nth in range(drawn):
            draw_piece(canvas, self._checker(player, place, nth), self.ground.radius, colour)
        if count > drawn:
            canvas.label(
                str(count), self._checker(player, place, count), self.ground.radius * 1.2, ink_on(colour)
            )

    def _draw_borne_off(self, canvas: Canvas, player: Player) -> None:
        count, colour = self.picture.count(player, OFF_PLACE), self.colours.of(player)
        slots = self.ground.tray.inset(2).rows(36, 1.5)
        if self._sits_below(player):
            slots.reverse()
        for slot in slots[:count]:
            canvas.rect(slot, colour, 3)
        if 0 < count < len(slots) - 1:
            beyond = between(slots[count].centre, slots[count + 1].centre, 0.5)
            canvas.label(str(count), beyond, canvas.theme.coordinates + 1, ink_on(self.colours.board))

    def _draw_mark(self, canvas: Canvas, place: int, mark: Mark) -> None:
        player, radius = self.picture.player, self.ground.radius
        own = self.picture.count(player, place)
        top = self._checker(player, place, max(own, self.picture.count(player.opponent, place)) - 1)
        # Beside the rings of checkers that may move, one on the opponent's would invite a touch.
        ringed = self.picture.count(player.opponent, place) and Mark.LEGAL not in self.picture.marks.values()
        match mark:
            case Mark.PLACE:
                draw_ghost(
                    canvas, self._next_free(player, place), radius * 0.9, self.colours.of(player), GOLD
                )
            case Mark.WRONG:
                draw_ring(canvas, top, radius * 0.94, CORAL)
                draw_badge(canvas, "help", top, radius * 0.56, CORAL)
            case Mark.NOTICE if place < BAR_PLACE and (self.picture.route or not (own or ringed)):
                pass  # the point itself is lit
            case _:
                draw_ring(canvas, top, radius * 0.94, SKY)
                if mark is Mark.LEGAL and canvas.theme.large and own <= IN_LINE:  # a pale ring alone is faint
                    draw_ring(canvas, top, radius * 0.2, SKY)

    def _draw_route(self, canvas: Canvas) -> None:
        """The player's way round the board, from the 24-point to the tray."""
        layout, middle = self.picture.layout, self.ground.field.centre[1]
        far, bend, home = (self.area(layout.place(self.picture.player, point)) for point in (24, 13, 1))
        reach = self.ground.field.h * 0.105
        out, back = (middle + math.copysign(reach, area.centre[1] - middle) for area in (far, home))
        onward = math.copysign(reach, bend.centre[0] - far.centre[0])
        turn = [
            (bend.centre[0] - onward * (0.8 - math.sin(angle)), middle + (out - middle) * math.cos(angle))
            for angle in (math.pi * step / 12 for step in range(13))
        ]
        end = self.ground.tray.centre[0], back
        draw_arrow(canvas, [(far.centre[0], out), *turn, end], self.ground.radius * 0.42, MINT)

    def _draw_changes(self, canvas: Canvas) -> None:
        """How many checkers to take off each place, and how many to put on."""
        for place, counts in self.picture.changes.items():
            labels = [
                (f"{sign}{n}", tone) for sign, n, tone in zip("−+", counts, (CORAL, GOLD), strict=True) if n
            ]
            for nth, (label, tone) in enumerate(labels):
                depth = 0.9 - 0.15 * nth if place < BAR_PLACE else 0.58 - 0.08 * nth
                badge = Box.around(self.area(place).at(0.5, depth if place < 12 else 1 - depth), 31, 25)
                canvas.rect(badge.inset(-1.5), INK, 9)
                canvas.rect(badge, tone, 8)
                canvas.label(label, badge.centre, 20 if len(label) < 3 else 16, INK)

    def _ways(self, arrows: Iterable[Arrow]) -> Iterator[tuple[Arrow, Point, Point]]:
        """From the top of one stack to the top of the next, as the stacks will be by then."""
        moved: Counter[tuple[Player, int]] = Counter()
        for arrow in arrows:
            player = arrow.player
            moved[player, arrow.start] -= 1
            start, end = (
                self._next_free(player, place, moved[player, place]) for place in (arrow.start, arrow.end)
            )
            moved[player, arrow.end] += 1
            yield arrow, start, end

    def _draw_way(self, canvas: Canvas, start: Point, end: Point, width: float, colour: Colour) -> None:
        first, second = (self.box.centre[1] - point[1] for point in (start, end))
        bow = (
            math.copysign(
                min(abs(first + second) / 3, abs(start[0] - end[0]) / 4, 2 * self.ground.radius), first
            )
            if first * second > 0
            else 0
        )
        draw_way(canvas, start, end, bow, width * self.ground.radius, colour)

    def _draw_arrows(self, canvas: Canvas) -> None:
        radius = self.ground.radius
        ways = list(self._ways(self.picture.arrows))
        tangle = len(ways) > MOST_ARROWS
        for arrow, start, _end in ways:
            if arrow.start != OFF_PLACE:
                draw_ring(canvas, start, radius * 0.94, GOLD)
                if tangle:
                    draw_badge(canvas, "cross", start, radius * 0.55, CORAL)
        for arrow, _start, end in ways:
            draw_ghost(canvas, end, radius * 0.9, self.colours.of(arrow.player), GOLD)
        for arrow in [] if tangle else dict.fromkeys(self.picture.arrows):
            # Checkers that go together are paired off so that their arrows do not cross.
            _same, starts, ends = zip(*(way for way in ways if way[0] == arrow), strict=True)
            for start, end in zip(starts, reversed(ends), strict=True):
                self._draw_way(canvas, start, end, 0.3, GOLD)

    def _draw_trails(self, canvas: Canvas) -> None:
        undone = (Arrow(arrow.player, arrow.end, arrow.start) for arrow in reversed(self.picture.trails))
        for _arrow, end, start in self._ways(undone):
            self._draw_way(canvas, start, end, 0.24 if canvas.theme.large else 0.16, MINT)


def draw_way(canvas: Canvas, start: Point, end: Point, bow: float, width: float, colour: Colour) -> None:
    """An arrow that curves `bow` downwards on its way, to pass clear of the checkers between."""
    x, y = between(start, end, 0.5)
    via = x, y + 2 * bow
    curve = [between(between(start, via, n / 24), between(via, end, n / 24), n / 24) for n in range(25)]
    draw_arrow(canvas, curve, width, colour)


def draw_arrow(canvas: Canvas, curve: list[Point], width: float, colour: Colour) -> None:
    start, end = curve[0], curve[-1]
    shaft = [point for point in curve[:-1] if math.dist(point, end) > 4 * width] or [start]
    length = math.dist(shaft[-1], end) or 1
    dx, dy = ((to - at) * width / length for to, at in zip(end, shaft[-1], strict=True))
    tip, neck = (end[0] - dx, end[1] - dy), (end[0] - 3.8 * dx, end[1] - 3.8 * dy)
    head = [tip, (neck[0] - 1.5 * dy, neck[1] + 1.5 * dx), (neck[0] + 1.5 * dy, neck[1] - 1.5 * dx)]
    for ink, edge in ((INK, 2.5), (colour, 0)):
        canvas.line([*shaft, neck], ink, width + edge)
        canvas.polygon(head, ink, rounding=1 + edge)


def draw_point(canvas: Canvas, box: Box, hanging: bool, colour: Colour) -> None:
    canvas.stamp(box, _paint_point, hanging, colour)


def _paint_point(canvas: Canvas, hanging: bool, colour: Colour) -> None:
    box, (base, tip) = canvas.box, (0, 0.88) if hanging else (1, 0.12)
    corners = [box.at(0.04, base), box.at(0.96, base), box.at(0.5, tip)]
    if canvas.theme.large or colour == SKY:
        canvas.polygon(corners, INK, rounding=3)
    canvas.polygon(corners, colour)


def _paint_board(canvas: Canvas, colours: Colours, homes_right: bool) -> None:
    ground = Ground(canvas.box, homes_right)
    canvas.rect(canvas.box, darker(colours.board, 0.56))
    canvas.rect(ground.tray, colours.board, 4)
    for half in ground.halves:
        canvas.rect(half, colours.board, 3)
    for place, point in enumerate(ground.points):
        draw_point(canvas, point, place < 12, colours.points[(place + place // 12) % 2])
