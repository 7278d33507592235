"""A first game in a child's words: "you" and "I", and no notation, point numbers, pips or match score."""

from dataclasses import replace

from companion.analysis.decision import joined
from companion.game import events as e
from companion.game.narration import narrate
from companion.game.options import Board, Options
from companion.game.state import Phase
from companion.language import N_, _
from companion.referee.view import BackgammonView, GameView, ReversiView
from companion.rules.player import Player
from companion.teaching.views import Teaching, Topic
from companion.text import Text, phrase

# The referee's prompts of an ordinary turn. Any other is about the table or the camera, and stands.
USUAL = {
    N_("{name} is to play."),
    N_("{other} cannot move, so {name} plays again."),
    N_("Flip {flip}."),
    N_("Please play {move} for me."),
    N_("Roll one die each to see who starts."),
    N_("{name} is to roll."),
    N_("{name} is closed out, and need not roll."),
    N_("{name} cannot move."),
    N_("{name}, press your button."),
    N_("{name}, pick up your dice."),
}
MY_TURN = phrase("My turn.")
TAKEN_BACK = phrase("It is taken back.")
AS_SHOWN = phrase("Put it right as the picture shows.")
# By the warning's reason, where its own words name squares.
SLIPS = {
    "illegal_square": phrase("That disc traps nothing."),
    "wrong_colour": phrase("That disc has the wrong side up."),
    "missed_flip": phrase("You must flip every disc that you trap."),
    "extra_flip": phrase("Flip only the discs that your new disc traps."),
    "disc_flipped": phrase("A disc has been flipped by mistake."),
    "disc_removed": phrase("A disc is missing."),
    "knocked_aside": phrase("A disc has been knocked aside."),
}


def simplified(view: GameView, teaching: Teaching) -> tuple[GameView, Teaching]:
    """The prompt says what to do in the companion's turn too, so the tutor adds nothing there."""
    slip = view.warning
    if view.result:
        teaching = Teaching(guide=phrase("Press “Look back”, and we go through the game together."))
    elif _is_mine(view) and teaching.topic is not Topic.OFFER:
        teaching = Teaching(teaching.marks)
    elif (
        teaching.topic in (Topic.IDEA, Topic.HINT) and isinstance(view, BackgammonView) and not view.dice_left
    ):
        teaching = Teaching()  # the play is made, and what matters is how to end the turn
    if slip:
        slip = replace(slip, message=SLIPS.get(slip.reason, slip.message), fix=AS_SHOWN)
    return replace(view, prompt=_prompt(view), remark=_remark(view), warning=slip), teaching


def sides(options: Options) -> tuple[str, str]:
    """Whose White and Black are."""
    names = _("The companion"), _("You")
    return ("", "") if not options.companion else names if options.companion is Player.WHITE else names[::-1]


def news_words(event: e.Event, options: Options) -> Text | None:
    """As `narrate`. The board shows a move, so only what might be missed is told of one."""
    player = getattr(event, "player", None)
    mine = player is not None and player is options.companion
    match event:
        case e.Illegal():
            return joined(SLIPS.get(event.reason, event.message), AS_SHOWN)
        case e.Takeback():
            return TAKEN_BACK
        case e.GameOver():
            return joined(_winner(event, options), _discs_counted(event, options))
        case e.PlayMade() if mine and "*" in event.move:
            return phrase("I hit your checker.")
        case e.PlayMade(move="") if mine:
            return phrase("I cannot move.")
        case e.Pass() if options.companion and not mine:
            return phrase("You cannot trap anything, so I play again.")
        case e.Move() | e.PlayMade() | e.Pass():
            return None
        case e.Roll() if options.companion:
            return _roll(event, mine)
    return narrate(event, options)


def _discs_counted(result: e.GameOver, options: Options) -> Text | None:
    if result.black is None or result.white is None:
        return None
    if not options.companion:
        return phrase(
            "Black has {black} discs, and White has {white}.", black=result.black, white=result.white
        )
    mine, yours = (result.white, result.black)[:: 1 if options.companion is Player.WHITE else -1]
    return phrase("Your discs: {yours}. Mine: {mine}.", yours=yours, mine=mine)


def _roll(roll: e.Roll, mine: bool) -> Text:
    if roll.opening:
        return phrase("My die is higher, so I begin." if mine else N_("Your die is higher, so you begin."))
    return phrase("I roll {roll}." if mine else N_("You roll {roll}."), roll="{}-{}".format(*roll.dice))


def _winner(result: e.GameOver, options: Options) -> Text:
    if not result.winner:
        return phrase("It is a draw.")
    if not options.companion:
        return phrase("{name} wins!", name=options.name(result.winner))
    return phrase("I won this time." if result.winner is options.companion else N_("You win!"))


def _is_mine(view: GameView) -> bool:
    return view.turn is not None and view.turn is view.options.companion


def _remark(view: GameView) -> Text | None:
    values = view.remark.values if view.remark else {}
    if "square" in values:
        return phrase("You cannot play there.")
    return TAKEN_BACK if "what" in values else view.remark


def _prompt(view: GameView) -> Text:
    if view.result and "name" in view.prompt.values:
        return _winner(view.result, view.options)
    if view.prompt.template not in USUAL:
        return view.prompt
    words = _checkers_prompt(view) if isinstance(view, BackgammonView) else _discs_prompt(view)
    if view.options.companion or not view.turn:
        return words
    return phrase("{name}: {words}", name=view.options.name(view.turn), words=words)


def _discs_prompt(view: GameView) -> Text:
    assert isinstance(view, ReversiView)
    if view.to_flip:
        return phrase("Flip the discs that have an arrow.")
    if _is_mine(view):
        return phrase("Please put my disc on the plus.") if view.expected else MY_TURN
    if view.last and view.last.player is view.turn:
        return phrase("It is your turn again.")
    return phrase("Your turn.")


def _checkers_prompt(view: BackgammonView) -> Text:
    options, mine = view.options, _is_mine(view)
    if view.phase in (Phase.SETUP, Phase.OPENING):
        if options.electronic_dice:
            return phrase("Press Roll. The higher die begins.")
        return phrase("Roll one die for you, and one for me.") if options.companion else view.prompt
    if view.phase is Phase.ROLL:
        if options.electronic_dice:
            return MY_TURN if mine else phrase("Your turn. Press Roll.")
        return phrase(
            "Please roll the dice for me." if mine else N_("Your turn. Roll the dice on the board.")
        )
    if mine and (options.board is Board.SCREEN or view.expected is None):
        return MY_TURN
    if mine and view.repair:
        hit = (
            phrase("Put the checker that I hit on the bar in the middle.")
            if "*" in str(view.expected)
            else None
        )
        return joined(phrase("Please move my checkers as the arrows show."), hit)
    if view.dice_left and not mine:
        if options.board is Board.SCREEN:
            return phrase("Now move.")
        # The camera may miss a step, so the way to end the turn is told beforehand.
        return phrase(
            "Move, and then press Done."
            if options.electronic_dice
            else N_("Move, and then pick up the dice.")
        )
    ending = phrase("Press Done." if options.electronic_dice else N_("Pick up the dice."))
    if view.turn and view.lying(view.turn) == view.position:
        return joined(phrase("I cannot move." if mine else N_("You cannot move.")), ending)
    return ending
