"""The blurred copy of a trust value that other members' pages are computed from.

Anyone can read a value that shapes their own pages, by varying their own trust and watching the
order of reviews. So the value that shapes them is drawn at random near the true one.
"""

import math
from bisect import bisect
from functools import cache
from itertools import accumulate

from django.utils.crypto import salted_hmac

from social.models import TRUST_VALUES

# A value this many steps further from the true one is e times less likely.
SPREAD = 3


def draw_passed_on(member_id: int, friend_id: int, trust: int) -> int:
    """A keyed hash makes the draw, so giving the same value again reveals nothing more."""
    edge = f"{member_id} {friend_id} {trust}"
    digest = salted_hmac("social.passed_on", edge, algorithm="sha256").digest()
    uniform = int.from_bytes(digest[:6]) / 2**48
    bounds = _cumulative_weights(trust)
    return TRUST_VALUES[bisect(bounds, uniform * bounds[-1])]


@cache
def _cumulative_weights(trust: int) -> list[float]:
    return list(accumulate(math.exp(-abs(value - trust) / SPREAD) for value in TRUST_VALUES))
