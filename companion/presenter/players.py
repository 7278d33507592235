"""A person's progress, in words and figures."""

import math
from dataclasses import dataclass

from companion.analysis.progress import Form, Played, Progress, Rival, Score
from companion.language import _, ngettext, number_text
from companion.teaching.practice.puzzle import Puzzle


@dataclass(frozen=True)
class Profile:
    progress: Progress
    due: tuple[Puzzle, ...]  # their own mistakes, to be solved now
    next_due: float | None  # seconds until another comes back, if any will
    solved: int
    former_names: tuple[str, ...]


def name_of(progress: Progress) -> str:
    return progress.person.name or _("Guest")


def rating_text(form: Form, value: float) -> str:
    return number_text(value, ".1f" if form.game == "backgammon" else ".0f")


def lately_text(form: Form) -> str:
    if form.lately is None:
        return _("No game has been analysed yet.")
    return _("{measure} lately: {value}").format(measure=form.measure, value=rating_text(form, form.lately))


def result_text(game: Played) -> str:
    words = {1: _("Won"), 0: _("Drawn"), -1: _("Lost"), None: _("Unfinished")}[game.result]
    return f"{words} {game.score[0]}–{game.score[1]}" if game.score else words


def opponent_text(game: Played) -> str:
    return Rival(game.opponent, Score()).name


def coming_text(profile: Profile) -> str:
    """What more puzzles are waiting for, if anything."""
    count = len(profile.progress.unreviewed)
    analysing = ngettext(
        "{count} game is still being analysed.", "{count} games are still being analysed.", count
    )
    said = [analysing.format(count=count)] if count else []
    if profile.next_due and not profile.due:
        said.append(_("The next puzzle is due in {time}.").format(time=_time_text(profile.next_due)))
    return " ".join(said)


def _time_text(seconds: float) -> str:
    minutes, hours, days = math.ceil(seconds / 60), math.ceil(seconds / 3600), math.ceil(seconds / 86_400)
    if minutes < 60:
        return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)
    if hours < 48:
        return ngettext("{count} hour", "{count} hours", hours).format(count=hours)
    return ngettext("{count} day", "{count} days", days).format(count=days)


def puzzles_text(profile: Profile) -> str:
    return _("{due} to solve, {solved} solved").format(due=len(profile.due), solved=profile.solved)
