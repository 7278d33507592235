"""What the screen's Puzzles says of the puzzles that are to come."""

from companion.storage.log import Log
from tests.app.rig import running
from tests.teaching.mistakes import poor_game


def test_it_says_that_games_are_being_analysed_and_then_when_the_next_is_due(data_folder):
    with Log(data_folder, write=True) as log:
        log.add([poor_game(white_name="Ada", black_name="Bo")])
    with running(flags={"first_start_done": True, "person": "Bo"}) as rig:

        def shown():
            return " ".join(rig.screen.ui.canvas.written)

        rig.choose("Puzzles", "Your own mistakes")
        assert "1 game is still being analysed." in shown()
        rig.until(lambda: rig.app.profile(2).due)
        rig.app.players.note(2, [(puzzle.position, True) for puzzle in rig.app.profile(2).due])
        rig.choose("Back")
        rig.until(lambda: "The next puzzle is due in 24 hours." in shown())
