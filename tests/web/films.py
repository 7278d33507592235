"""The demos' rendered films, in part."""

import time
from itertools import islice

import cv2

from companion.cli.demo import RECORDINGS
from hardware.recording import open_recording


class HeldFilm:
    """A recording that stands still at the second `until`, as a table does."""

    settled = False

    def __init__(self, game, until):
        self.film, self.until = open_recording(RECORDINGS / f"{game}.mp4"), until

    def __iter__(self):
        for frame in self.film:
            yield frame
            while frame.t >= self.until:
                time.sleep(0.05)
                yield frame


def clip(game, path, start, end, speed=1, beside=None):
    """Every other frame between two seconds, or fewer for a time-lapse. `beside` is a bystander's colour."""
    wider = 160 if beside else 0
    film = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"mp4v"), 5, (800 + wider, 600))
    for frame in islice(open_recording(RECORDINGS / f"{game}.mp4"), 10 * start, 10 * end, 2 * speed):
        image = cv2.copyMakeBorder(frame.image, 0, 0, 0, wider, cv2.BORDER_REPLICATE)
        if beside:
            image[:, -wider // 2 :] = beside
        film.write(image)
    film.release()
    return path
