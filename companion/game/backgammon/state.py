"""A backgammon match, as a fold over its events."""

from dataclasses import dataclass, replace
from typing import Self

from companion.game import events as e
from companion.game.options import Board, Options
from companion.game.state import Phase
from companion.rules.backgammon import Cube, Dice, Match, Play, Position, Result, Win
from companion.rules.player import Player

GAME = "backgammon"


@dataclass(frozen=True)
class MatchState:
    match: Match
    stage: Phase = Phase.SETUP  # the phase, but for an open offer
    seen: bool = True  # the board is followed
    number: int = 1
    mover: Player | None = None
    position: Position | None = None  # before this turn's play, with the mover on roll
    dice: Dice | None = None
    opening: bool = True  # no play has been made in this game
    tie: int | None = None
    toss: Dice | None = None  # the opening roll that chose the mover, who has yet to throw again
    just_taken: bool = False
    last: e.PlayMade | None = None
    lying: Dice | None = None  # the last turn's dice
    result: e.GameOver | None = None
    ended: Match | None = None  # as it was before that result was scored
    decided: bool = False
    edited: bool = False  # no play led here, so whose turn it is may be a guess
    electronic: bool = False  # the latest roll was the companion's own dice

    @classmethod
    def of(cls, options: Options) -> Self:
        seen = options.board is not Board.UNSEEN
        return cls(
            options.match,
            seen=seen,
            position=options.variant.start if seen else None,
        )

    @property
    def start(self) -> Position:
        return self.match.rules.variant.start

    @property
    def phase(self) -> Phase:
        return (
            Phase.RESIGNING if self.match.resignation else Phase.DOUBLED if self.match.doubler else self.stage
        )

    @property
    def playing(self) -> bool:
        return self.stage not in (Phase.SETUP, Phase.OVER)

    @property
    def turn(self) -> Player | None:
        offerer = self.match.resignation[0] if self.match.resignation else self.match.doubler
        return offerer.opponent if offerer else None if self.result else self.mover

    @property
    def on_clock(self) -> Player | None:
        return self.turn

    @property
    def closed_out(self) -> bool:
        return self.phase is Phase.ROLL and self.position is not None and self.position.closed_out

    def position_of(self, player: Player) -> Position | None:
        """The position with this player on roll."""
        turned = self.position and player is not (self.mover or Player.WHITE)
        return self.position.swapped() if self.position and turned else self.position

    def is_toss(self, event: e.Event) -> bool:
        """An opening roll that only decides who starts, as in tavla."""
        return isinstance(event, e.Roll) and event.opening and not self.match.rules.variant.plays_opening_roll

    def making(self, player: Player, dice: Dice, play: Play, stood: bool = False) -> list[e.Event]:
        """The events of a play. These methods say what would happen, and `after` makes it so."""
        events: list[e.Event] = [e.PlayMade(player, dice, str(play), play.result.id, stood)]
        if win := play.result.win:
            events.append(self.ending(self.match.result(player, win)))
        return events

    def tying(self, die: int, electronic: bool = False) -> e.Tie:
        return e.Tie(die, electronic, doubles=self.match.opening_tie() != self.match)

    def doubling(self, player: Player) -> e.Double:
        return e.Double(player, self.match.cube.value * 2)

    def dropping(self) -> list[e.Event]:
        result = self.match.drop()
        return [e.Drop(result.winner.opponent), self.ending(result)]

    def ending(self, result: Result) -> e.GameOver:
        match = self.match.scored(result)
        final, score = match.winner is not None, (match.white, match.black)
        return e.GameOver(
            result.winner, result.ending, final, points=result.points, times=int(result.win), score=score
        )

    def next_game(self, options: Options) -> e.Start | e.NextGame:
        if self.match.winner:
            return e.Start(GAME, options.from_score())
        return e.Start(GAME, options) if self.phase is Phase.SETUP else e.NextGame(GAME, self.number + 1)

    def after(self, event: e.Event) -> Self:
        match event:
            case e.Start():
                return replace(self.of(event.options), stage=Phase.OPENING)
            case e.NextGame():
                match = replace(self.match, cube=Cube(), doubler=None, resignation=None)
                return type(self)(
                    match, Phase.OPENING, self.seen, event.number, None, self.start if self.seen else None
                )
            case e.Tie():
                cube = Cube(self.match.cube.value * (1 + event.doubles))
                return replace(self, match=replace(self.match, cube=cube), tie=event.die)
            case e.Roll() if self.is_toss(event):
                return replace(self._turn_of(event.player, self.position_of(event.player)), toss=event.dice)
            case e.Roll():
                state = self._turn_of(event.player, self.position_of(event.player))
                return replace(state, stage=Phase.MOVE, dice=event.dice, electronic=event.electronic)
            case e.Reroll():
                if self.opening:
                    return replace(self, stage=Phase.OPENING, mover=None, dice=None)
                return replace(self, stage=Phase.ROLL, dice=None)
            case e.PlayMade():
                result = Position.from_id(event.position_id)
                state = self._turn_of(event.player.opponent, result.swapped())
                return replace(
                    state, last=event, lying=event.dice, opening=False, edited=False, decided=bool(result.win)
                )
            case e.TurnEnded():
                position = self.position_of(event.player.opponent) if event.closed_out else None
                state = self._turn_of(event.player.opponent, position)
                return replace(state, last=None, lying=self.dice, opening=False)
            case e.Edit():
                state = self._turn_of(event.turn, Position.from_id(event.position))
                return replace(state, last=None, lying=None, opening=False, edited=not event.chosen)
            case e.ScoreSet(score=(white, black)):
                return replace(
                    self,
                    match=replace(
                        self.match, white=white, black=black, crawford=event.crawford, presumed=False
                    ),
                )
            case e.CubeSet():
                return replace(self, match=replace(self.match, cube=Cube(event.value, event.owner)))
            case e.GameOver(winner=Player() as winner, points=int(points)):
                match = self.match.scored(Result(winner, points))
                if event.score:
                    match = replace(match, white=event.score[0], black=event.score[1])
                over = replace(self, match=match, ended=self.match, result=event)
                return replace(over, stage=Phase.OVER, dice=None, just_taken=False)
        return self._after_offer(event)

    def _after_offer(self, event: e.Event) -> Self:
        """The record is taken on trust: an imported match may have been played under other rules."""
        match event:
            case e.Double():
                return replace(self, match=self.match.doubled_by(event.player), edited=False)
            case e.Take() if self.match.doubler:
                return replace(self, match=self.match.take(), just_taken=True)
            case e.Beaver():
                return replace(
                    self,
                    match=replace(self.match, cube=Cube(event.value, self.match.cube.owner or event.player)),
                    just_taken=False,
                )
            case e.Drop():
                return replace(self, decided=True)
            case e.Resignation():
                return replace(self, match=replace(self.match, resignation=(event.player, Win(event.times))))
            case e.ResignationRefused():
                return replace(self, match=replace(self.match, resignation=None))
        return self

    def _turn_of(self, mover: Player, position: Position | None) -> Self:
        cleared = replace(self, dice=None, tie=None, toss=None, just_taken=False)
        return replace(cleared, stage=Phase.ROLL, mover=mover, position=position)
