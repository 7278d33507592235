import numpy as np

from tests.vision.films import Film
from tests.vision.tables import BOTTOM, TOP, backgammon_table
from tools.simulator.table import Cube, Die


def test_the_cube_is_followed_from_the_side_to_the_field_to_its_owner_and_off_the_table():
    table, film = backgammon_table(), Film("backgammon")
    dice = [Die(0.25, 0.5, 2), Die(0.35, 0.52, 5)]
    centred, offered, owned = Cube(*table.cube_spot()), Cube(0.75, 0.5, 2), Cube(*table.cube_spot(1), 2)
    for cube, lying in (centred, []), (centred, dice), (offered, dice), (owned, dice), (None, dice):
        table.lay(TOP, BOTTOM, dice=lying, cube=cube)
        look = film.show(*[table.picture()] * 12)[-1]
        assert sorted(die.face for die in look.dice) == [die.face for die in lying]
        if cube is None:
            assert look.cube is None
        else:
            turned = np.linalg.norm(table.corners - look.corners[0], axis=1).argmin() == 2
            x, y = (1 - look.cube.x, 1 - look.cube.y) if turned else (look.cube.x, look.cube.y)
            assert np.hypot(x - cube.x, y - cube.y) < 0.05
