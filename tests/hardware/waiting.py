import time


def eventually(condition, seconds=10):
    """What `condition` gives once another thread has made it true."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return result
