"""Every kind of explanation, held against its position by counting afresh."""

import random
import re
from inspect import getsource
from itertools import product

import pytest

from companion.analysis.backgammon import reasons as checkers
from companion.analysis.backgammon.decision import CheckerPlay, Doubling, Taking
from companion.analysis.reversi import reasons as discs
from companion.analysis.reversi.decision import DiscMove
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from tests.analysis.test_figures import SAMPLES


def kinds_in(module):
    return set(re.findall(r'reason\(\s*"(\w+)"', getsource(module)))


def check_arguments(decision, move, better):
    """A flaw is not also the better move's, and a merit is not one that the rules force on every move."""
    flaw, other = decision.flaw(move, better), decision.flaw(better, move)
    assert not (flaw and other and flaw.kind == other.kind), (decision.id, move, better)
    if (merit := decision.merit(move)).kind not in ("wins", "only", "looks_ahead") and len(
        decision.moves
    ) < 12:
        assert any(decision.merit(each).text != merit.text for each in decision.moves), (decision.id, move)


def corners(position):
    last = position.size - 1
    return {row * position.size + column for row in (0, last) for column in (0, last)}


def for_ever(position, squares, player):
    """Each lies on an edge, with only the player's discs between it and a corner."""
    size = position.size

    def joined(square, corner):
        step = 1 if square // size == corner // size else size if square % size == corner % size else None
        between = range(min(square, corner), max(square, corner) + 1, step) if step else None
        return between and all(position.at(each) is player for each in between)

    return all(any(joined(square, corner) for corner in corners(position)) for square in squares)


def disc_claim(position, move, better, reason):
    said, me, size = reason.text.values, position.turn, position.size
    after, instead = position.play(move), position.play(better)
    others = [position.play(each) for each in position.legal_moves]
    replies = [len(other.legal_moves) for other in others]
    kept = [len(other.with_turn(me).legal_moves) for other in others]
    standard = not position.variant.reverse
    match reason.kind:
        case "only":
            return position.legal_moves == (move,)
        case "wins":
            return after.outcome.winner is me
        case "corner":
            return standard and move in corners(position)
        case "safe_edge":
            return standard and move in reason.places and for_ever(after, reason.places, me)
        case "forces_pass":
            return not after.legal_moves and not after.is_over
        case "guards_corners":
            given = [corners(position) & set(each.legal_moves) for each in (after, *others)]
            return standard and not given[0] and any(given)
        case "fewest_replies":
            return said["replies"] == len(after.legal_moves) == min(replies)
        case "most_moves":
            return said["moves"] == len(after.with_turn(me).legal_moves) == max(kept)
        case "fewest_flips":
            return after.count(me) == min(other.count(me) for other in others)
        case "looks_ahead":
            return str(said["row"]) == position.name(move)[1:]
        case "stuck_corner":
            return not standard and move in corners(position)
        case "gives_corner":
            corner = position.square(said["corner"])
            return corner in corners(position) & set(after.legal_moves) and not corners(position) & set(
                instead.legal_moves
            )
        case "misses_corner":
            return better in corners(position) and move not in corners(position)
        case "beside_corner":
            (corner,) = reason.places
            touching = abs(corner // size - move // size) == abs(corner % size - move % size) == 1
            also = any(
                max(abs(c // size - better // size), abs(c % size - better % size)) == 1 and not instead.at(c)
                for c in corners(position)
            )
            return touching and corner in corners(position) and not after.at(corner) and not also
        case "misses_safe_edge":
            built = better in reason.places and better not in corners(position)
            return built and for_ever(instead, reason.places, me) and not for_ever(after, reason.places, me)
        case "misses_pass":
            return instead.must_pass and not after.must_pass
        case "fewer_moves":
            counts = [len(each.with_turn(me).legal_moves) for each in (after, instead)]
            return counts == [said["kept"], said["more"]] and counts[0] < counts[1]
        case "more_replies":
            return (said["replies"], said["fewer"]) == (len(after.legal_moves), len(instead.legal_moves))


def test_every_reason_for_a_reversi_move_is_true_of_its_position():
    rng, met = random.Random(1), set()
    variants = [reversi.Variant(6)] * 12 + [
        reversi.Variant(),
        reversi.Variant(10),
        reversi.Variant(reverse=True),
    ] * 2
    for variant in variants * SAMPLES:
        position = reversi.Position.start(variant)
        while not position.is_over:
            move, better = rng.choices(position.legal_moves, k=2)
            for reason in [*discs.merits(position, move), *discs.flaws(position, move, better)]:
                assert disc_claim(position, move, better, reason), (str(position), move, reason)
                assert "{" not in f"{reason.text} {reason.idea}"
                met.add(reason.kind)
            check_arguments(DiscMove(position), position.name(move), position.name(better))
            position = position.after(move)
    assert met == kinds_in(discs)


def hitting_rolls(after):
    reply = after.swapped()
    hits = {
        (a, b): any(step.hit for play in reply.legal_plays((a, b)) for step in play.steps)
        for a, b in product(range(1, 7), repeat=2)
        if a >= b
    }
    return sum(hits[max(roll), min(roll)] for roll in product(range(1, 7), repeat=2))


def in_contact(position):
    own, other = (max(place for place, count in enumerate(side) if count) for side in position)
    return own + other > 25


def checker_claim(position, play, better, plays, reason):
    said, after, instead = reason.text.values, play.result, better.result
    before, now = position.mover, after.mover
    match reason.kind:
        case "only":
            return plays == [play]
        case "wins":
            return now[0] == 15
        case "hits":
            return set(reason.places) == {step.end for step in play.steps if step.hit} != set()
        case "makes_point":
            return before[said["point"]] < 2 <= now[said["point"]]
        case "anchor":
            return reason.places[0] > 18 and before[reason.places[0]] < 2 <= now[reason.places[0]]
        case "wall":
            row = range(min(reason.places), min(reason.places) + said["length"])
            return all(now[point] >= 2 for point in row) and not all(before[point] >= 2 for point in row)
        case "bears_off":
            return said["count"] == sum(step.end == 0 for step in play.steps) > 0
        case "breaks_contact":
            return in_contact(position) and not in_contact(after) and after.pips[0] < after.pips[1]
        case "runs":
            return any(step.start > 18 >= step.end for step in play.steps)
        case "safe":
            return hitting_rolls(after) == 0
        case "comes_home":
            return not in_contact(after) and said["count"] == sum(s.start > 6 >= s.end for s in play.steps)
        case "safest":
            return said["rolls"] == hitting_rolls(after) == min(hitting_rolls(each.result) for each in plays)
        case "looks_ahead":
            return before[reason.places[0]]
        case "misses_hit":
            return any(step.hit for step in better.steps) and not any(step.hit for step in play.steps)
        case "leaves_blot":
            blots = all(now[point] == 1 for point in reason.places)
            return blots and said["rolls"] == hitting_rolls(after) > hitting_rolls(instead) == said["fewer"]
        case "breaks_point":
            kept = all(instead.mover[point] >= 2 for point in range(1, 25) if before[point] >= 2)
            return kept and before[said["point"]] >= 2 > now[said["point"]]
        case "misses_point":
            return instead.mover[said["point"]] >= 2 > max(now[said["point"]], before[said["point"]])
        case "fewer_hits":
            return (
                0 < after.opponent[25] - position.opponent[25] < instead.opponent[25] - position.opponent[25]
            )
        case "stays_back":
            return [any(step.start > 18 >= step.end for step in each.steps) for each in (play, better)] == [
                False,
                True,
            ]
        case "buries":
            return now[1] + now[2] > instead.mover[1] + instead.mover[2]
        case "fewer_home":
            return not in_contact(position) and sum(now[7:]) > sum(instead.mover[7:])
        case "fewer_off":
            return now[0] < instead.mover[0]


def test_every_reason_for_a_backgammon_play_is_true_of_its_position():
    rng, met = random.Random(3), set()
    walled = backgammon.Position.of({13: 3, 8: 4, 7: 2, 6: 4, 24: 2}, {24: 2, 13: 5, 8: 3, 6: 5})
    blots = backgammon.Position.of({8: 2}, {19: 1, 22: 1})
    two, one = (blots.find_play((5, 2), notation) for notation in ("8/6* 8/3*", "8/6*/1"))
    assert checker_claim(blots, one, two, [], reason := next(checkers.flaws(blots, one, two)))
    met.add(reason.kind)
    race = backgammon.Position.of({8: 2}, {6: 1})
    two, one = (race.find_play((5, 2), notation) for notation in ("8/6 8/3", "8/1"))
    assert checker_claim(race, one, two, [], reason := next(checkers.flaws(race, one, two)))
    met.add(reason.kind)
    for spare, leading in ((2, True), (12, False)):
        passing = backgammon.Position.of({14: 1, 9: spare}, {13: 2, 6: 4})
        plays, past = passing.legal_plays((4, 3)), passing.find_play((4, 3), "14/7")
        kinds = {reason.kind for reason in checkers.merits(passing, past, plays)}
        assert ("breaks_contact" in kinds) == leading
        met |= kinds & {"breaks_contact"}
    for position, dice in [(backgammon.Position.start(), (6, 5)), (walled, (3, 1))] * SAMPLES:
        while not position.swapped().win:
            if plays := position.legal_plays(dice):
                # Careful play makes the points, and careless play leaves the blots to hit.
                play = max(
                    rng.sample(plays, min(len(plays), rng.choice([1, 12]))),
                    key=lambda p: -p.result.mover.count(1),
                )
                tried = rng.choice(plays)
                for reason in checkers.merits(position, play, plays):
                    assert checker_claim(position, play, play, plays, reason), (
                        position.id,
                        str(play),
                        reason,
                    )
                    assert "{" not in f"{reason.text} {reason.idea}"
                    met.add(reason.kind)
                for reason in checkers.flaws(position, tried, play):
                    assert checker_claim(position, tried, play, plays, reason), (
                        position.id,
                        str(tried),
                        reason,
                    )
                    met.add(reason.kind)
                check_arguments(CheckerPlay(backgammon.Situation(position, dice=dice)), str(tried), str(play))
                position = play.result
            position, dice = position.swapped(), (rng.randint(1, 6), rng.randint(1, 6))
    assert met == kinds_in(checkers)


@pytest.mark.parametrize(
    ("distance", "rolls"), [(1, 11), (2, 12), (6, 17), (7, 6), (11, 2), (12, 3), (13, 0)]
)
def test_shots_are_counted_as_in_the_books(distance, rolls):
    assert checkers.shots(backgammon.Position.of({1 + distance: 1}, {24: 1})) == rolls


def test_the_race_is_told_from_the_side_of_whoever_decides():
    situation = backgammon.Situation(backgammon.Position.of({6: 2}, {5: 1}), turn=Player.WHITE)
    assert "12 steps to go against 5" in str(Doubling(situation).merit("roll").text)
    assert "5 steps to go against 12" in str(Taking(situation).merit("take").text)
