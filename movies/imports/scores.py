"""Other sites' scores, in our half stars."""

import math
from collections.abc import Sequence

from django.utils.translation import gettext as _

from common import languages

# Half stars for 1 to 10 out of ten. Half of real ratings are 7 or 8, which plain scaling would
# merge, so the top six steps stay apart and the rare low ones share.
DEFAULT_MAPPING = (1, 1, 2, 2, 3, 4, 5, 6, 7, 8)
OUR_SCALE = 4
STEPS = range(10, 0, -1)


def step(score: float, scale: int) -> int:
    """The nearest score out of ten. On a longer scale, 71 to 80 of 100 are all 8. 0 counts as 1."""
    tenths = round(score * 10 / scale, 6)
    return max(1, math.ceil(tenths) if scale > 10 else math.floor(tenths + 0.5))


def scores_of_step(number: int, scale: int) -> str:
    """Names a step in the file's own terms: "4.5 of 5", "81–90 of 100"."""
    top = languages.number(number * scale / 10, -1)
    first = (number - 1) * scale // 10 + 1 if number > 1 else 0
    score = f"{first}–{top}" if scale > 10 else top
    return _("%(score)s of %(scale)s") % {"score": score, "scale": scale}


def out_of_five(stars: int, score: float | None, scale: int | None) -> float:
    """For Letterboxd: the original score if there is one, or else the default mapping reversed."""
    if score is not None and scale and scale != OUR_SCALE:
        return step(score, scale) / 2
    return (1 if stars == 1 else stars + 2) / 2


def half_stars(score: float, scale: int, mapping: Sequence[int] = DEFAULT_MAPPING) -> int:
    if scale == OUR_SCALE:
        return max(1, math.floor(score * 2 + 0.5))
    return mapping[step(score, scale) - 1]
