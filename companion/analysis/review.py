"""A review as plain data, which is stored as it is. It is quick to import, needing no rules or engine."""

from dataclasses import dataclass

from companion.language import N_, _, number_text
from companion.rules.player import SEATS, Player
from companion.text import Text

HIGHLIGHTED = 3
MOST_DEALT = 100  # moves: those of the largest Reversi board, with some to spare
ALTERNATIVES = 5  # the most of one error, the move played included
BUILT_IN = N_("Built-in engine")
ENGINE_IDS = {BUILT_IN: "builtin", "GNU Backgammon": "gnubg", "gtp-rhino": "gtp-rhino"}  # as JSON names them


@dataclass(frozen=True)
class Alternative:
    move: str
    label: str | Text
    score: float  # equity, or discs of final margin
    wins: float | None = None  # the chance, in backgammon
    gammons: tuple[float, float] | None = None  # the chances to win one and to lose one

    @property
    def chances(self) -> str:
        if self.wins is None:
            return ""
        won, lost = self.gammons or (0, 0)
        text = _("wins {wins}, gammons {won} for and {lost} against") if self.gammons else _("wins {wins}")
        wins, won_text, lost_text = (number_text(chance, ".1%") for chance in (self.wins, won, lost))
        return text.format(wins=wins, won=won_text, lost=lost_text)


@dataclass(frozen=True)
class Mistake:
    index: int  # the move between `Review.lead[index]` and `Review.lead[index + 1]`
    game: int  # from 1
    number: int  # of the move in its game
    player: Player
    position: str  # `Decision.id`: an XGID, or a Reversi board
    move: str
    alternatives: tuple[Alternative, ...]  # best first, the move played among them, all at one depth
    loss: float
    text: Text  # the better move, and what tells it from the one played
    cost: Text
    notice: tuple[int, ...] = ()  # the places that the text speaks of
    exact: bool = False
    lost_game: bool = False
    trusted: bool = True  # the estimates in Reversi's variants are too rough to set a puzzle by

    @property
    def better(self) -> Alternative:
        return self.alternatives[0]

    @property
    def played(self) -> Alternative:
        return next(each for each in self.alternatives if each.move == self.move)


@dataclass(frozen=True)
class Tally:
    decisions: int = 0
    lost: float = 0.0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.decisions + other.decisions, self.lost + other.lost)

    @property
    def pr(self) -> float:
        """Backgammon's performance rating: 0 is perfect."""
        return 500 * self.lost / self.decisions if self.decisions else 0.0


@dataclass(frozen=True)
class Scorecard:
    """How one side played."""

    name: str = ""
    companion: bool = False
    moves: Tally = Tally()
    cube: Tally = Tally()
    ending: Tally = Tally()  # those of the Reversi moves whose scores are exact
    luck: float = 0.0
    praise: tuple[Text, ...] = ()

    @property
    def total(self) -> Tally:
        return self.moves + self.cube


@dataclass(frozen=True)
class Review:
    game: str
    cards: tuple[Scorecard, Scorecard] = (Scorecard(), Scorecard())  # White's and Black's
    lead: tuple[float, ...] = ()  # before each move and at the end: 1 is a sure win for White, -1 for Black
    stood: tuple[int, ...] = ()  # moves after which a wrong position stood: marked, not graded
    starts: tuple[int, ...] = ()  # where in `lead` each later game of a match begins
    exact_from: int | None = None  # where in `lead` Reversi's estimates end
    errors: tuple[Mistake, ...] = ()  # in the order of play; none of them is the companion's
    dealt: int = 0  # the first moves of each game, which nobody chose: they are not graded
    opening: str | Text = ""
    engines: tuple[str, ...] = ()
    notes: tuple[Text, ...] = ()  # about the file that it is of
    progress: float = 1.0  # below 1 the review is still being worked out, and `lead` is growing
    trouble: Text | None = None  # why it could not be finished

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The biggest errors, biggest first. The one that lost the game is always among them."""
        chosen = sorted(self.errors, key=lambda error: (not error.lost_game, -error.loss))[:HIGHLIGHTED]
        return tuple(sorted(chosen, key=lambda error: -error.loss))

    @property
    def judges(self) -> str:
        return ", ".join(map(_, self.engines))

    def name(self, player: Player) -> str:
        card = self.cards[SEATS.index(player)]
        if card.companion:
            return _("The companion")
        return card.name or (_("White") if player is Player.WHITE else _("Black"))

    def title(self, mistake: Mistake) -> str:
        text = (
            N_("Game {game}, move {number}: {name}, {move}")
            if self.starts
            else N_("Move {number}: {name}, {move}")
        )
        name, move = self.name(mistake.player), mistake.played.label
        return _(text).format(game=mistake.game, number=mistake.number, name=name, move=move)

    def figures(self, card: Scorecard) -> list[tuple[str, str]]:
        """Each with its label, the one that matters most first."""
        if self.game == "reversi":
            exact = [(_("Of those in the exact ending"), f"{card.ending.lost:.0f}")]
            return [(_("Discs lost, about"), f"{card.total.lost:.0f}"), *exact * bool(card.ending.decisions)]
        return [
            (_("PR"), number_text(card.total.pr, ".1f")),
            (_("Checker PR"), number_text(card.moves.pr, ".1f")),
            (_("Cube PR"), number_text(card.cube.pr, ".1f") if card.cube.decisions else "–"),
            (_("Equity lost"), number_text(card.total.lost, ".3f")),
            (_("Luck"), number_text(card.luck, "+.2f")),
        ]

    def score(self, mistake: Mistake, alternative: Alternative) -> str:
        if self.game == "reversi":
            return ("" if mistake.exact else "≈ ") + number_text(alternative.score, "+.0f")
        return number_text(alternative.score, "+.3f")
