"""Stills, shown to a watcher as a film."""

import itertools

from vision.watcher import Watcher


class Film:
    def __init__(self, game=None, fps=10):
        self.watcher, self._times = Watcher(game), (number / fps for number in itertools.count())

    def show(self, *pictures):
        looks = [self.watcher.see(picture, next(self._times)) for picture in pictures]
        return [look for look in looks if look]
