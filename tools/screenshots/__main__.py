"""Write a picture of every screen in each language, and contact sheets of them.

python -m tools.screenshots FOLDER [--size 1280x720] [--only PATTERN] [--theme large]
"""

import argparse
from fnmatch import fnmatch
from pathlib import Path

import pygame

from companion.language import LANGUAGES
from companion.screen.kit.theme import THEMES
from tools.screenshots.scenes import SCENES, staged

ACROSS, DOWN = 2, 3


def contact_sheet(pictures: list[pygame.Surface]) -> pygame.Surface:
    w, h = (side + 8 for side in pictures[0].get_size())
    sheet = pygame.Surface((ACROSS * w, -(-len(pictures) // ACROSS) * h))
    sheet.fill("white")
    for nth, picture in enumerate(pictures):
        sheet.blit(picture, (nth % ACROSS * w + 4, nth // ACROSS * h + 4))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", default="800x480")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="PATTERN")
    parser.add_argument("--language", choices=LANGUAGES)
    parser.add_argument("--theme", choices=THEMES, default="standard")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    options.folder.mkdir(parents=True, exist_ok=True)
    for language in [options.language] if options.language else LANGUAGES:
        pictures = []
        for name in SCENES:
            if any(fnmatch(name, pattern) for pattern in options.only):
                stage = staged(name, language, (width, height), options.theme)
                pictures.append(pygame.display.get_surface().copy())
                pygame.image.save(pictures[-1], options.folder / f"{name}-{language}.png")
                for text in stage.ui.canvas.overflows:
                    print(f"{name}-{language}: overflows: {text}")
        for number, first in enumerate(range(0, len(pictures), ACROSS * DOWN), 1):
            sheet = contact_sheet(pictures[first : first + ACROSS * DOWN])
            pygame.image.save(sheet, options.folder / f"sheet-{language}-{number}.png")


if __name__ == "__main__":
    main()
