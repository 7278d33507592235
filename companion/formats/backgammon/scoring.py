"""A game's result, weighed from what its file claims, the board, the cube and the next game's score."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.game.options import colour
from companion.rules.backgammon import BAR, OFF, Match, Position, Result, Win
from companion.rules.backgammon.steps import HOME
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.text import Text, either, phrase

CLEAR_LEAD = 0.2  # of the longer pip count


@dataclass
class Claims:
    """What a file says of a game's end. A claim may lack its owner, where the columns are lost."""

    ended: bool = False
    winner: Player | None = None
    loser: Player | None = None
    points: int | None = None
    match_won: bool = False
    resigned: bool = False
    on_time: bool = False


@dataclass(frozen=True)
class Scorer:
    """`board` is the last one, from White's side, if it is known. `decided` is by bearing off or a drop."""

    match: Match
    board: Position | None
    decided: Result | None
    claims: Claims
    next_score: tuple[int, int] | None
    doubt: Callable[[Text], None]

    def result(self) -> Result | None:
        winner = self._winner()
        result = self._result(winner) if winner else None
        after = self.match.scored(result) if result else self.match
        if self.next_score not in (None, (after.white, after.black)):
            written, score = "{}-{}".format(*self.next_score or ()), f"{after.white}-{after.black}"
            self.doubt(
                phrase(
                    "this game leaves the score at {score}, but the next has {written}",
                    score=score,
                    written=written,
                )
            )
        return result

    @property
    def _wins(self) -> tuple[Win, ...]:
        return self.match.rules.variant.wins

    @property
    def _gains(self) -> dict[Player, int]:
        """By the next game's score, if that fits one player's win."""
        scores = zip(Player, self.next_score or (), strict=False)
        gains = {player: gain for player, score in scores if (gain := score - self.match.score(player))}
        return gains if len(gains) == 1 and min(gains.values()) > 0 else {}

    def _winner(self) -> Player | None:
        claims = self.claims
        witnesses = {
            phrase("the game itself"): self.decided and self.decided.winner,
            phrase("the next score"): next(iter(self._gains), None),
            phrase("the written result"): claims.winner,
            phrase("the resignation"): claims.loser and claims.loser.opponent,
        }
        named = [(witness, player) for witness, player in witnesses.items() if player]
        if not named:
            return self._likely_winner() if claims.ended else None
        trusted, winner = named[0]
        if other := next((witness for witness, player in named if player is not winner), None):
            self.doubt(
                phrase(
                    "{winner} wins by {trusted}, but {loser} by {other}",
                    winner=colour(winner),
                    loser=colour(winner.opponent),
                    trusted=trusted,
                    other=other,
                )
            )
        elif not (self.decided or claims.on_time) and self._race_is_lost(winner):
            self.doubt(phrase("{winner} is given the game, with the race lost", winner=colour(winner)))
        return winner

    def _likely_winner(self) -> Player | None:
        points = self.claims.points or 0
        able = [player for player in Player if points >= self._needed(player) > 0]
        white, black = self.board.pips if self.board and not self.board.has_contact else (0, 0)
        if self.claims.match_won and len(able) == 1:
            return able[0]
        if abs(white - black) > max(white, black) * CLEAR_LEAD:
            leader = Player.WHITE if white < black else Player.BLACK
            self.doubt(
                phrase(
                    "the columns do not show who won, so it is read as {leader}, who led the race",
                    leader=colour(leader),
                )
            )
            return leader
        self.doubt(phrase("the columns do not show who won, so the game has no result"))
        return None

    def _result(self, winner: Player) -> Result:
        points = self._points(winner)
        if self.decided:
            return Result(winner, points, self.decided.win, self.decided.ending)
        if self.claims.on_time:
            return Result(winner, points, Win.SINGLE, Ending.TIME)
        win = Win(min(-(-points // self.match.cube.value), self._wins[-1]))
        return Result(
            winner, points, win, Ending.RESIGNED if self.claims.resigned or self.board else Ending.PLAYED_OUT
        )

    def _points(self, winner: Player) -> int:
        written, gain, needed = self.claims.points, self._gains.get(winner), self._needed(winner)
        worths = self._worths(winner)
        # Many programs cut the last win down to the points needed.
        possible = {*worths, *([needed] if 0 < needed < worths[-1] else [])}
        if self.claims.on_time and written:
            return written
        whole_wins = {self.match.cube.value * win for win in self._wins}
        if fitting := next((points for points in (gain, written) if points in possible), None):
            points = fitting
        elif gain and gain == (written or gain):
            points = gain  # the players went on from that score
        elif not written:
            points = max(worths[0], needed * self.claims.match_won)
        elif written in whole_wins and written != self.match.rules.length and not self.decided:
            points = written  # a player may concede more than they could lose
        elif 0 < needed <= written and not self.next_score and (self.claims.match_won or not self.decided):
            points = max(worths[0], needed)  # the match was given up, or its length is written as the win
        else:
            points = max(worth for worth in worths if worth <= max(written, worths[0]))
        if points not in possible or points != (written or points):
            choices, stated = either(*worths), written or points
            self.doubt(
                phrase(
                    "the game is written as worth {stated}, and counts as {points}; "
                    "by the board and the cube it is worth {choices}",
                    stated=stated,
                    points=points,
                    choices=choices,
                )
            )
        return points

    def _needed(self, player: Player) -> int:
        """To win the match; 0 in money play."""
        return max(self.match.rules.length - self.match.score(player), 0)

    def _worths(self, winner: Player) -> list[int]:
        """What the game can have been worth, lowest first."""
        cube, decided = self.match.cube, self.decided
        if not decided:
            return [cube.value * win for win in self._wins if win <= self._greatest_win(winner)]
        # Many files of money play do not say whether the Jacoby rule held.
        unturned = decided.ending is Ending.PLAYED_OUT and self.match.rules.money and not cube.owner
        return sorted({cube.value, cube.value * decided.win}) if unturned else [decided.points]

    def _seen_by(self, player: Player) -> Position | None:
        return self.board.seen_by(player) if self.board else None

    def _greatest_win(self, winner: Player) -> Win:
        position = self._seen_by(winner)
        if not position or position.has_contact:
            return Win.BACKGAMMON
        if position.opponent[OFF]:
            return Win.SINGLE
        return Win.BACKGAMMON if any(position.opponent[BAR - HOME :]) else Win.GAMMON

    def _race_is_lost(self, player: Player) -> bool:
        position = self._seen_by(player)
        return bool(position and not position.has_contact and position.pips[0] > 2 * position.pips[1] + 24)
