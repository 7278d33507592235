"""How well the companion is understood: a speech recogniser listens to its English.

python -m tools.hearing --piper FOLDER [--model openai/whisper-base] [--window 30] [--count 100] [--seed 1]

It needs torch and transformers. The utterances are the product's own, from seeded random games. One counts
only if every square, point and die in it is recovered, in order, with none added.
"""

import argparse
import random
import re
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from companion.game import events
from companion.game.narration import narrate
from companion.game.options import Options
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from companion.speech.ear import for_the_ear
from companion.speech.voices import Espeak, Piper, Voice
from companion.text import phrase
from hardware.speaker import Clip

RATE = 16_000
MOST_TOKENS = 60
NUMBERS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
]
COUNTS = {"two": "x2", "three": "x3", "four": "x4"}


def utterances(rng: random.Random) -> Iterator[str]:
    """As written on the screen. Each round has two of Reversi, a roll, and two of checkers."""
    while True:
        player = rng.choice(list(Player))
        name = Options().name(player)
        discs = _reversi(rng)
        square = rng.choice(discs.legal_moves)
        yield str(phrase("I play {move}. Please make the move for me.", move=discs.name(square)))
        discs = _reversi(rng)
        missed = ", ".join(discs.names(discs.flips(rng.choice(discs.legal_moves))[: rng.randint(1, 2)]))
        yield f"{name} did not flip {missed}. Flip {missed}."
        yield str(narrate(events.Roll(player, (rng.randint(1, 6), rng.randint(1, 6))), Options()))
        yield str(phrase("I play {move}. Please make the move for me.", move=str(_play(rng))))
        start, end, _hit = rng.choice(_play(rng).steps)
        places = [{25: "the bar", 0: "the tray"}.get(place, f"point {place}") for place in (start, end)]
        yield f"Move a {player} checker from {places[0]} to {places[1]}."


def _reversi(rng: random.Random) -> reversi.Position:
    position = reversi.Position.start()
    for _move in range(rng.randrange(56)):
        after = position.after(rng.choice(position.legal_moves))
        position = after if after.legal_moves else position
    return position


def _play(rng: random.Random) -> backgammon.Play:
    position, plays = backgammon.Position.start(), []
    while not position.win:
        if legal := position.legal_plays((rng.randint(1, 6), rng.randint(1, 6))):
            plays.append(rng.choice(legal))
            position = plays[-1].result
        position = position if position.win else position.swapped()
    return rng.choice(plays)


def facts(words: str) -> list[str]:
    """The squares, points, dice and counts of checkers. Spelling may differ; a mishearing is not forgiven."""
    text = re.sub(r"\b(two|three|four|[234]) checkers", lambda n: COUNTS.get(n[1], f"x{n[1]}"), words.lower())
    for number, word in enumerate(NUMBERS):
        text = re.sub(rf"\b{word}\b", str(number), text)
    text = re.sub(r"\b20[ -]([1-4])\b", r"2\1", text)
    text = re.sub(r"\b([a-h])\W*([1-8])\b", r"\1\2", text)
    found = re.findall(r"\b[a-z]?\d+\b|\bbar\b|\boff\b|\btray\b|(?<=point)\d+", text)
    # A warning names its squares twice, and whisper may write a repeated phrase once.
    squares = [fact for fact in found if re.fullmatch(r"[a-h]\d", fact)]
    return list(dict.fromkeys(found)) if squares else found


def recogniser(name: str, window: int) -> Callable[[Clip], str]:
    """Greedy, with no prompt. Whisper pads a clip to 30 s; a shorter `window` saves time."""
    import torch
    from transformers import WhisperFeatureExtractor, WhisperForConditionalGeneration, WhisperTokenizer

    model = WhisperForConditionalGeneration.from_pretrained(name).eval()
    extract, tokenizer = WhisperFeatureExtractor.from_pretrained(name), WhisperTokenizer.from_pretrained(name)
    opening = tokenizer.convert_tokens_to_ids(
        ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
    )
    encoder, positions = model.get_encoder(), model.get_encoder().embed_positions.weight

    @torch.no_grad()
    def hear(clip: Clip) -> str:
        sound = np.frombuffer(clip.samples, "<i2") / 32768
        length = round(len(sound) * RATE / clip.rate)
        sound = np.fft.irfft(np.fft.rfft(sound)[: length // 2 + 1], length) * length / len(sound)
        steps = 50 * min(30, max(window, int(clip.seconds) + 3))
        encoder.config.max_source_positions = steps
        encoder.embed_positions = torch.nn.Embedding.from_pretrained(positions[:steps])
        spectrum = extract(sound, sampling_rate=RATE, return_tensors="pt").input_features
        heard, tokens, cache = encoder(spectrum[..., : 2 * steps]), [], None
        while len(tokens) < MOST_TOKENS and tokenizer.eos_token_id not in tokens:
            given = torch.tensor([tokens[-1:] or opening])
            step = model(
                encoder_outputs=heard, decoder_input_ids=given, past_key_values=cache, use_cache=True
            )
            cache, scores = step.past_key_values, step.logits[0, -1]
            scores[model.generation_config.suppress_tokens] = -torch.inf
            tokens.append(int(scores.argmax()))
        return tokenizer.decode(tokens, skip_special_tokens=True)

    return hear


def measure(voice: Voice, lines: list[str], hear: Callable[[Clip], str]) -> None:
    right, making, sounding = 0, 0.0, 0.0
    for number, line in enumerate(lines, 1):
        began = time.monotonic()
        clip = voice.say(line)
        making, sounding = making + time.monotonic() - began, sounding + clip.seconds
        heard = hear(clip)
        if facts(heard) == facts(line):
            right += 1
        else:
            print(f"{number:3} said  {line}\n    heard {heard.strip()}", flush=True)
    print(
        f"{voice.name}: {right} of {len(lines)}; {sounding:.0f} s of speech made in {making:.0f} s",
        flush=True,
    )
    voice.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--piper", type=Path, metavar="FOLDER", help="with an English voice")
    parser.add_argument("--espeak", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--model", default="openai/whisper-base")
    parser.add_argument("--window", type=int, default=30, metavar="SECONDS", help="to pad each clip to")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    piper = options.piper and (Piper.find(options.piper, "en") or parser.error("no Piper, or no voice"))
    lines = [for_the_ear(line) for line in islice(utterances(random.Random(options.seed)), options.count)]
    hear = recogniser(options.model, options.window)
    for voice in filter(None, (piper, options.espeak and Espeak("en"))):
        measure(voice, lines, hear)


if __name__ == "__main__":
    main()
