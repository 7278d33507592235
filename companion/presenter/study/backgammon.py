"""How a backgammon position is shown for study."""

from dataclasses import replace

from companion.analysis.backgammon.decision import DOUBLE, DROP, LABELS, ROLL, TAKE, CheckerPlay
from companion.analysis.decision import Advice
from companion.analysis.diagram import Diagram
from companion.analysis.review import Alternative
from companion.engines.candidates import Candidate
from companion.language import _, number_text
from companion.presenter import checkers
from companion.presenter.choices import Choice, Question
from companion.presenter.pictures import ShownDie
from companion.presenter.study.position import PositionScene, ScoredMove, Studied
from companion.presenter.wording import length_text
from companion.referee.layout import LAYOUTS, Layout
from companion.referee.view import Arrow
from companion.rules.backgammon import ROLLS, Match, Situation
from companion.rules.player import Player
from companion.teaching.study.backgammon import ROLLED, may_double, rolling, turn
from companion.teaching.study.study import Bookmark


def position_scene(studied: Studied) -> PositionScene:
    now: Situation = studied.position
    match, layout = now.match, _layout(studied)
    cube = match.cube if match.rules.cube and match.rules.variant.has_cube and not match.crawford else None
    white, black = (_("{count} pips").format(count=count) for count in now.position.seen_by(now.turn).pips)
    scene = PositionScene(
        board=checkers.diagram_picture(Diagram(now.position, now.turn, cube=cube), layout),
        dice=tuple(map(ShownDie, now.dice or ())),
        scores=(str(match.white), str(match.black)),
        notes=(white, black),
        match=_match_text(match),
        prompt=_prompt(studied),
        changes=_changes(studied),
        ids={"XGID": now.xgid, "GNU ID": f"{now.position.id}:{now.match_id}"},
    )
    if not turn(now):
        return scene
    if now.dice:
        return _with_plays(scene, studied, layout)
    onward = Choice(_("Take"), studied.moved(TAKE)) if match.doubler else Choice(_("Roll"), _rolls(studied))
    return _with_cube(replace(scene, onward=onward), studied, studied.advice)


def label(move: str) -> str:
    if ROLLED.fullmatch(move):
        return "-".join(move)
    return _(LABELS[move]) if move in LABELS else move or _("no move")


def _layout(studied: Studied) -> Layout:
    """The camera's board is drawn as it lies."""
    study = studied.study
    return LAYOUTS[studied.mark.at] if study.is_seen else Layout(white_bottom=study.side is Player.WHITE)


def _match_text(match: Match) -> str:
    rules = match.rules
    if rules.money:
        return " · ".join([_("Money play"), *[_("Jacoby rule")] * rules.jacoby])
    stage = [_("Crawford game")] * match.crawford + [_("Post-Crawford")] * match.post_crawford
    return " · ".join([length_text(rules.length), *stage])


def _prompt(studied: Studied) -> str:
    now: Situation = studied.position
    if not (player := turn(now)):
        return _("{name} wins!").format(
            name=studied.name(now.turn if now.position.win else now.turn.opponent)
        )
    if now.match.doubler:
        words = _("{name}: take the cube at {value}, or drop?")
    elif now.dice:
        words = _("{name} is to play.") if now.position.legal_plays(now.dice) else _("{name} cannot move.")
    else:
        words = _("{name}: double, or roll?") if may_double(now) else _("{name} is to roll.")
    return words.format(name=studied.name(player), value=2 * now.match.cube.value)


def _rolls(studied: Studied) -> Question:
    moves = sorted(map(rolling, ROLLS), reverse=True)
    return Question(_("Which roll?"), tuple(Choice(label(move), studied.moved(move)) for move in moves))


def _changes(studied: Studied) -> tuple[Choice, ...]:
    changes, study = [], studied.study
    if studied.position.dice:
        changes.append(Choice(_("Another roll"), _rolls(studied), "die"))
    if study.is_seen:
        way = Bookmark((studied.mark.at + 1) % len(study.plies))
        changes.append(Choice(_("The home boards lie elsewhere"), way, "flip"))
    return tuple(changes)


def _chances(choice: Candidate) -> str:
    return Alternative("", "", choice.score, min(max(choice.lead / 2 + 0.5, 0), 1), choice.gammons).chances


def _figure(equity: float) -> str:
    return number_text(equity, "+.3f")


def _with_plays(scene: PositionScene, studied: Studied, layout: Layout) -> PositionScene:
    plays, advice, player = CheckerPlay(studied.position).plays, studied.advice, studied.position.turn
    if not plays:
        return replace(scene, onward=Choice(_("Next"), studied.moved("")))
    if not advice:
        return scene

    def scored(choice: Candidate) -> ScoredMove:
        loss = round(advice.best.score, 3) - round(choice.score, 3)
        return ScoredMove(
            choice.move,
            studied.moved(choice.move),
            _figure(choice.score),
            _figure(-loss) if loss else "",
            f"{choice.move}: {_chances(choice)}",
            choice is advice.best,
            choice.move == studied.played,
            arrows=tuple(
                Arrow(player, layout.place(player, step.start), layout.place(player, step.end))
                for step in plays[choice.move].steps
            ),
        )

    onward = Choice(_("Best move"), studied.moved(advice.best.move))
    return replace(scene, moves=tuple(map(scored, advice.choices)), onward=onward)


def _with_cube(scene: PositionScene, studied: Studied, advice: Advice | None) -> PositionScene:
    """As the doubler sees it, also where the other player is to answer."""
    if not (advice and (cube := advice.cube)):
        return scene
    now, played = studied.position, studied.played
    doubled = [] if now.match.doubler else [DOUBLE]
    answer = studied.study.played(studied.moved(DOUBLE)) if played == DOUBLE else played
    rows = {
        ROLL: (_("No double"), cube.hold, None if now.match.doubler else _rolls(studied)),
        TAKE: (_("Double, take"), cube.take, studied.moved(*doubled, TAKE)),
        DROP: (_("Double, pass"), 1.0, None),
    }
    right = ROLL if cube.hold > min(cube.take, 1.0) else TAKE if cube.take < 1 else DROP
    note = f"{studied.name(now.turn)} " + Alternative("", "", 0, cube.wins, cube.gammons).chances
    moves = (
        ScoredMove(
            words,
            action,
            _figure(equity),
            "" if move == right else _figure(equity - rows[right][1]),
            note,
            move == right,
            move == (ROLL if answer and ROLLED.fullmatch(answer) else answer),
        )
        for move, (words, equity, action) in rows.items()
    )
    return replace(scene, moves=tuple(moves), verdict=str(cube.verdict))
