"""Turns a choice of members into the dots, names and lines of the picture."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from django.urls import reverse
from django.utils.text import Truncator

from accounts.models import Member, all_but_names
from social.picture.choosing import edges_among
from social.picture.layout import HEIGHT, WIDTH, Link, place

LINES_EACH = 4

_LABEL_LENGTH = 12
_LETTER_WIDTH, _LINE_HEIGHT = 8, 17
_ARROW_AT = 0.7  # Of the way along its line, which keeps it clear of the names.
_MARGIN = 60  # Room for a name.
_FEW_DOTS = 12


@dataclass
class Dot:
    name: str
    url: str
    x: int
    y: int
    radius: int
    kind: str = ""
    label: str = ""
    lists: list[str] = field(default_factory=list)


@dataclass
class Arrow:
    x: int
    y: int
    degrees: int
    is_focus: bool


@dataclass
class Picture:
    dots: list[Dot]
    paths: dict[str, str]  # The SVG path of each kind of line.
    arrows: list[Arrow]  # One for each line that goes one way.
    focus: Member | None  # None if they are not in the picture.
    is_thinned: bool

    @property
    def is_small(self) -> bool:
        return len(self.dots) <= _FEW_DOTS

    @property
    def view_box(self) -> str:
        """A small club is cropped, so that it fits a phone."""
        if not self.is_small:
            return f"0 0 {WIDTH} {HEIGHT}"
        xs, ys = [dot.x for dot in self.dots], [dot.y for dot in self.dots]
        width, height = (max(each) - min(each) + 2 * _MARGIN for each in (xs, ys))
        width = max(width, WIDTH // 2)
        return f"{(min(xs) + max(xs) - width) // 2} {min(ys) - _MARGIN} {width} {height}"


def draw(member_ids: Sequence[int], focus: Member) -> Picture | None:
    """The members come most important first. The focus and their friendships stand out."""
    members = Member.objects.defer(*all_but_names()).in_bulk(member_ids)
    friendships = edges_among(members)
    if not friendships:
        return None
    linked = set(chain.from_iterable(friendships))
    index = {pk: number for number, pk in enumerate(pk for pk in member_ids if pk in linked)}
    edges = {(index[member], index[friend]) for member, friend in friendships}
    centre = index.get(focus.pk)
    all_links = {(min(edge), max(edge)) for edge in edges}
    degrees = Counter(chain.from_iterable(all_links))
    most = max(degrees.values())
    links = _thinned(all_links, degrees, centre)

    dots = [
        _dot(members[pk], point, degrees[number] / most)
        for (pk, number), point in zip(index.items(), place(len(index), links), strict=True)
    ]
    paths = dict.fromkeys(["one-way", "mutual", "one-way focus", "mutual focus"], "")
    arrows = []
    for one, other in links:
        ways = [way for way in ((one, other), (other, one)) if way in edges]
        for member, friend in ways:
            dots[member].lists.append(dots[friend].name)
        if len(ways) == 1:
            arrows.append(_arrow(dots[member], dots[friend], is_focus=centre in (one, other)))
        kind = "mutual" if len(ways) == 2 else "one-way"
        if centre in (one, other):
            kind += " focus"
            dots[one].kind = dots[other].kind = "near"
        paths[kind] += f"M{dots[one].x} {dots[one].y}L{dots[other].x} {dots[other].y}"
    if centre is not None:
        dots[centre].kind = "centre"
    _label(sorted(dots, key=lambda dot: dot.kind != "centre"))
    shown_focus = None if centre is None else focus
    return Picture(dots, paths, arrows, shown_focus, is_thinned=len(links) < len(all_links))


def _dot(member: Member, point: tuple[int, int], size: float) -> Dot:
    url = reverse("member-network", args=[member.username])
    return Dot(str(member), url, *point, radius=round(4 + 9 * size**0.5))


def _arrow(start: Dot, end: Dot, *, is_focus: bool) -> Arrow:
    across, down = end.x - start.x, end.y - start.y
    x, y = start.x + _ARROW_AT * across, start.y + _ARROW_AT * down
    return Arrow(round(x), round(y), round(math.degrees(math.atan2(down, across))), is_focus)


def _thinned(links: set[Link], degrees: Counter[int], centre: int | None) -> tuple[Link, ...]:
    """Leaves a line out once both of its ends have enough, so that a dense core stays legible."""
    drawn: Counter[int] = Counter()
    kept = []
    for link in sorted(
        links, key=lambda link: (centre not in link, sum(map(degrees.__getitem__, link)), link)
    ):
        if centre in link or min(drawn[end] for end in link) < LINES_EACH:
            kept.append(link)
            drawn.update(link)
    return tuple(sorted(kept))


def _label(dots: Iterable[Dot]) -> None:
    """Writes each first name under its dot, unless it would run into one already written."""
    written: list[Dot] = []
    for dot in dots:
        label = Truncator(dot.name.partition(" ")[0]).chars(_LABEL_LENGTH)
        if not any(
            abs(dot.y + dot.radius - other.y - other.radius) < _LINE_HEIGHT
            and abs(dot.x - other.x) < (len(label) + len(other.label)) * _LETTER_WIDTH / 2
            for other in written
        ):
            dot.label = label
            written.append(dot)
