import random
import re

import pytest

from companion.language import LANGUAGES, set_language
from companion.rules.backgammon import Position
from companion.speech.ear import for_the_ear


@pytest.mark.parametrize(
    ("language", "written", "spoken"),
    [
        ("en", "Best: 13/8.", "Best: from 13 to 8."),
        ("en", "bar/21* 2/off", "from the bar, to 21 with a hit, and from 2 off the board"),
        ("en", "13/7*/4 6/3(2)", "from 13 to 7 with a hit, then on to 4, and two checkers from 6 to 3"),
        ("en", "White rolls 6-6.", "White rolls 6 and 6."),
        ("en", "Flip a1, j10 ….", "Flip A, 1, and J, 10 and more."),
        ("en", "Move it from point 15 to point 2.", "Move it from 15 to 2."),
        ("en", "It makes your 5-point.", "It makes your 5-point."),
        ("en", "[[h@loU]]\n<b>\udcff wins!", "h@loU b wins!"),
        ("nb", "bar/21 2/off(2)", "fra baren til 21, og to brikker ut fra 2"),
        ("nb", "Fra +0,25 til −8.", "Fra 0,25 til minus 8."),
        ("nb", "Svart kaster 3-1.", "Svart kaster 3 og 1."),
    ],
)
def test_notation_becomes_words(language, written, spoken):
    set_language(language)
    assert for_the_ear(written) == spoken


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_play_keeps_its_points_and_loses_its_signs(language):
    set_language(language)
    rng, position = random.Random(3), Position.start()
    while not position.win:
        plays = position.legal_plays((rng.randint(1, 6), rng.randint(1, 6)))
        for play in plays:
            spoken = for_the_ear(f"{play}.")
            assert not set(spoken) & set("/*()")
            assert re.findall(r"\d+", spoken) == re.findall(r"(?<![(\d])\d+", str(play))
        position = rng.choice(plays).result if plays else position
        position = position if position.win else position.swapped()
