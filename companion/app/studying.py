"""Studying a position, for the screen and the phone page alike."""

import time
from dataclasses import replace
from functools import lru_cache
from typing import Any

from companion.app.games import Games
from companion.app.options import options_for
from companion.app.table import LiveTable
from companion.errors import CompanionError, Stale
from companion.game.events import Event
from companion.game.options import Board
from companion.game.record import Record
from companion.presenter.study.position import Studied
from companion.presenter.study.scene import StudyScene, study_scene
from companion.settings import Settings
from companion.teaching.study.scoring import Scoring
from companion.teaching.study.study import STUDIED, Bookmark, Origin, PlayOn, Study
from companion.text import phrase
from vision.evidence import Sight

UNREAD = phrase("I cannot read the whole board. Take your hands away, and straighten the pieces.")


def study_of(origin: Origin, games: Games) -> Study:
    """From any thread. Raises CompanionError."""
    return (
        _of_game(tuple(games.record(origin.game).events), origin)
        if origin.game
        else Study.of_position(origin)
    )


@lru_cache(2)
def _of_game(events: tuple[Event, ...], origin: Origin) -> Study:
    """The page names its study anew at each step, and a long match is slow to go through."""
    return Study.of_record(Record(events), origin)


class Studying:
    """For the loop's thread. Every method raises CompanionError, as it does during a game in Record mode."""

    def __init__(self, table: LiveTable) -> None:
        self._table, self._scoring = table, Scoring(table.session.store.folder)

    def close(self) -> None:
        self._scoring.close()

    def seen(self, settings: Settings) -> Origin:
        """The board as the camera sees it now. If that is the game in play, more is known of it."""
        self._table.refuse_aid()
        look, session = self._table.feed.look, self._table.session
        if not (look and self._table.feed.sight in (Sight.CLEAR, Sight.MOVING)):
            raise CompanionError(UNREAD)
        game, referee = STUDIED[look.game], session.dispatcher.referee
        followed = referee and referee.game == look.game and referee.options.board is Board.CAMERA
        if referee and followed and session.id:
            plies = list(game.plies(referee.record))
            if plies and game.shows(look, plies[-1].position):
                return Origin(session.id)
        options = referee.options if referee and followed else options_for(settings, look.game, Board.CAMERA)
        ways, likeliest = game.ways(look, options, referee.record.state if referee and followed else None)
        if not (ids := tuple(map(game.id, ways))):
            raise CompanionError(UNREAD)
        return Origin(position=ids[likeliest], ways=ids)

    def scene(self, study: Study, mark: Bookmark) -> StudyScene:
        """While it is `thinking`, ask again."""
        self._table.refuse_aid()
        position = study.position(mark)
        decision = study.rules.decision(position)
        thinking = decision is not None and not self._scoring.is_ready(decision, time.monotonic())
        studied = Studied(study, mark, position, self._scoring.of(decision) if decision else None)
        return study_scene(studied, thinking, self._table.has_camera)

    def play_on(self, study: Study, mark: Bookmark, asked: PlayOn, settings: Settings) -> None:
        """It has no clock, since the position does not say what time was left."""
        self._table.refuse_aid()
        position, board = study.position(mark), asked.board
        at_hand = board is Board.SCREEN or (board is Board.CAMERA and self._table.has_camera)
        if not (at_hand and study.rules.turn(position)):
            raise Stale(phrase("That cannot be done just now."))
        seats: dict[str, Any] = {"opponent": asked.side.opponent.value, f"{asked.side}_name": settings.person}
        options = options_for(replace(settings, **seats, clock=False), study.game, board)
        self._table.play_on(study.game, position, study.rules.beginning(position, options))
