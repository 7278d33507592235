"""The study's screens, scored by the built-in engine's quickest look."""

from dataclasses import replace
from typing import Any

from companion.analysis.decision import Strength
from companion.engines.outside import Engines
from companion.presenter.study.position import Studied
from companion.presenter.study.scene import StudyScene, study_scene
from companion.rules.backgammon import Situation, parse_steps
from companion.teaching.study.setting_out import SettingOut
from companion.teaching.study.study import Bookmark, Study
from tools.screenshots.tables import checkers_seen
from vision.evidence import Look

REDOUBLE = "XGID=-A-Bb-DBB---bBa---bcbbaA-A:1:-1:-1:00:4:1:0:7:8"


def glanced_scene(study: Study, mark: Bookmark) -> StudyScene:
    position = study.position(mark)
    decision = study.rules.decision(position)
    advice = decision.advice(Engines(), Strength.GLANCE) if decision else None
    if advice and study.game == "reversi":  # thorough scores are whole discs
        advice = replace(
            advice, choices=tuple(replace(each, score=round(each.score)) for each in advice.choices)
        )
    return study_scene(Studied(study, mark, position, advice), thinking=False, camera=True)


def nearly_set_out() -> Look:
    return checkers_seen(Situation.from_xgid(REDOUBLE).position.moved(parse_steps("13/11 6/4")))


def setting_out() -> dict[str, Any]:
    guide = SettingOut("backgammon", Situation.from_xgid(REDOUBLE), (), nearly_set_out())
    return {"to_set_out": guide.view}
