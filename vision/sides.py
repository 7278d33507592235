"""Tells a backgammon set's light checkers from its dark ones, whatever their colours."""

import numpy as np

from vision.evidence import Flags, Floats

DISTINCT = 0.42  # shades nearer than this are one colour in uneven light


def shades(colours: Floats, lightness: Floats) -> Floats:
    """Coordinates in which a set's two colours lie apart: brightness, hue, and the network's opinion."""
    blue, green, red = (colours + 12).T
    grey, total = 0.114 * blue + 0.587 * green + 0.299 * red, blue + green + red
    return np.column_stack(
        [
            0.6 * np.log(grey),
            2.2 * (red - green) / total,
            2.2 * (green - blue) / total,
            0.4 * np.tanh(lightness / 4),
        ]
    )


def two_sides(shade: Floats, weight: Floats, known: Floats | None) -> Floats | None:
    """The light and the dark side's shades, if both are on the board. `known` were learnt earlier."""
    if len(shade) < 2:
        return None
    middle = np.average(shade, axis=0, weights=weight)
    axis = np.linalg.svd((shade - middle) * np.sqrt(weight)[:, None], full_matrices=False)[2][0]
    along = shade @ axis
    splits = [along > cut for cut in np.unique(along)[:-1]]
    if not splits:
        return None

    def means(split: Flags) -> Floats:
        return np.array([np.average(shade[side], axis=0, weights=weight[side]) for side in (split, ~split)])

    above = np.array(splits) @ weight
    between = (np.array(splits) @ (weight * (along - middle @ axis))) ** 2 / (above * (weight.sum() - above))
    sides = means(splits[int(between.argmax())])
    contrast = sides[0] - sides[1]
    if np.linalg.norm(contrast) < (DISTINCT if known is None else 0.45 * np.linalg.norm(known[0] - known[1])):
        return None
    lighter = np.array([1, 0, 0, 0.2]) if known is None else known[0] - known[1]
    return sides if contrast @ lighter > 0 else sides[::-1]


def light_odds(shade: Floats, sides: Floats) -> Floats:
    """The logit that each shade is of the light side."""
    contrast = sides[0] - sides[1]
    return np.asarray(24 * (shade - sides.mean(axis=0)) @ contrast / (contrast @ contrast))
