"""Puts what there is to say in order, and notes when a line has gone stale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.game import events as e
from companion.game.options import Options
from companion.language import current_language
from companion.presenter.lesson import LessonScene
from companion.presenter.scene import Scene
from companion.presenter.spoken import Channel, Spoken, Verbosity, news
from companion.speech.ear import for_the_ear
from companion.text import Text


@dataclass(eq=False)
class Utterance:
    """The script sets the flags, and the reader's thread heeds them."""

    words: str
    language: str
    stale: bool = False  # not to be begun
    hushed: bool = False  # not to be finished either


OF_THE_GAME = (Channel.REMARK, Channel.TEACHING, Channel.PROMPT, Channel.GUIDE)
CAPTIONS = (Channel.WARNING, *OF_THE_GAME, Channel.LESSON, Channel.PAGE)
# What else an event makes stale, besides the last line of its own channel.
OUTDATES: dict[type[e.Event], Sequence[Channel]] = {
    e.PlayMade: (Channel.DICE, Channel.CUBE),
    e.Move: (Channel.PASS,),
    e.TurnEnded: (Channel.DICE, Channel.CUBE),
    **dict.fromkeys((e.Start, e.NextGame, e.Takeback), tuple(set(Channel) - set(CAPTIONS))),
}


class Script:
    def __init__(self) -> None:
        self.level = Verbosity.USUAL
        self._lines: dict[Channel, Utterance] = {}  # oldest first
        self._new: list[Utterance] = []
        self._guidance: set[str] = set()  # each standing instruction is read only once

    def take(self) -> list[Utterance]:
        """The lines that have come up since the last call."""
        new, self._new = self._new, []
        return new

    def hear(self, events: Sequence[e.Event], options: Options, remark: Text | None) -> None:
        """`remark` is the referee's, on the command that caused the events."""
        for event in events:
            for channel in OUTDATES.get(type(event), ()):
                self._drop(channel)
            if spoken := news(event, options, remark):
                if spoken.channel is Channel.WARNING:
                    self._interrupt()
                self._say(spoken.channel, spoken.words, spoken.level)

    def follow(self, scene: Scene | None, lesson: LessonScene | None, hidden: bool = False) -> None:
        """What a game newly shows while it is `hidden` behind another page waits until it is back."""
        if lesson or not (scene and scene.warning):
            self._drop(Channel.WARNING)
        shown = [Spoken(Channel.LESSON, lesson.spoken)] if lesson else scene.captions if scene else ()
        captions = {each.channel: each for each in shown}
        for channel in (Channel.LESSON, *OF_THE_GAME):
            _channel, words, level, once = captions.get(channel, Spoken(channel, ""))
            if hidden and channel in OF_THE_GAME and not self._is_current(channel, words):
                words = ""
            self._caption(channel, words, Verbosity.OFF if once and words in self._guidance else level)
            self._guidance |= {words} if channel is Channel.GUIDE else set()

    def again(self) -> None:
        """Say what matters most just now, at any level but off."""
        standing = {channel: line for channel, line in self._lines.items() if line.words}
        first = (Channel.PAGE, Channel.LESSON, Channel.WARNING, Channel.TEACHING)
        news = [channel for channel in standing if channel not in CAPTIONS]
        channels = [channel for channel in first if channel in standing][:1] or news[-1:]
        if not set(channels) & set(first) - {Channel.TEACHING}:
            channels += [channel for channel in (Channel.PROMPT, Channel.GUIDE) if channel in standing]
        self._interrupt()
        for channel in channels if self.level else ():
            self._lines[channel] = replace(standing[channel], stale=False, hushed=False)
            self._new.append(self._lines[channel])

    def read_page(self, words: str) -> None:
        """Words that only the screen knows of. With none, their page has closed."""
        if words:
            self._interrupt()
        self._caption(Channel.PAGE, words, Verbosity.USUAL)

    def _caption(self, channel: Channel, words: str, level: Verbosity) -> None:
        """Said when it changes, unless the news has just said the same."""
        if not self._is_current(channel, words):
            heard = for_the_ear(words)
            told = any(each.words == heard for its, each in self._lines.items() if its not in CAPTIONS)
            self._say(channel, words, Verbosity.OFF if told else level)

    def _is_current(self, channel: Channel, words: str) -> bool:
        line = self._lines.get(channel)
        return for_the_ear(words) == (line.words if line else "")

    def _say(self, channel: Channel, words: str, level: Verbosity) -> None:
        """A line above the chosen level, or of level OFF, is kept unsaid until `again` asks for it."""
        self._drop(channel)
        line = self._lines[channel] = Utterance(for_the_ear(words), current_language())
        if line.words and Verbosity.OFF < level <= self.level:
            self._new.append(line)

    def _drop(self, channel: Channel) -> None:
        if line := self._lines.pop(channel, None):
            line.stale = True
            line.hushed |= channel in CAPTIONS

    def _interrupt(self) -> None:
        for line in self._lines.values():
            line.stale = line.hushed = True
