"""The names of a large site's members in memory, since no portable index finds part of a word.

It is read once, before the web processes fork, and only narrows a search: the database still
decides who matches, and looks for itself at whoever has joined or changed their name since.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.models import Member
from common.batching import VALUES_PER_QUERY

# The database reads so many names in about a millisecond. A smaller site has no index at all.
NEWEST_LEFT_OUT = 5_000
# For a change that had not committed, and for machines whose clocks differ.
CLOCK_MARGIN = timedelta(minutes=10)


class NameIndex:
    """One line of text for each member, the newest first."""

    def __init__(self, last_id: int) -> None:
        self.last_id, self.read_at = last_id, timezone.now() - CLOCK_MARGIN
        self.ids, self.starts, self.text = array("q"), array("I"), bytearray()
        members = Member.objects.filter(pk__lte=last_id).order_by("-pk")
        for pk, username, name in members.values_list("pk", "username", "search_name").iterator():
            self.ids.append(pk)
            self.starts.append(len(self.text))
            self.text += f"{username} {name}\n".encode()

    def holding(self, words: list[str]) -> Iterator[int]:
        """Each word in turn skips ahead to the next line that has it, until all agree."""
        wanted, line = [word.encode() for word in words], 0
        while line < len(self.ids):
            first = line
            for word in wanted:
                if (place := self.text.find(word, self.starts[line])) < 0:
                    return
                line = bisect_right(self.starts, place) - 1
            if line == first:
                yield self.ids[line]
                line += 1


_index: NameIndex | None = None


def load_names() -> None:
    global _index
    last_id = (Member.objects.aggregate(newest=Max("pk"))["newest"] or 0) - NEWEST_LEFT_OUT
    _index = NameIndex(last_id) if last_id > 0 else None


def narrowed(matches: QuerySet[Member], words: list[str], count: int) -> QuerySet[Member]:
    """Has the same newest `count` members as `matches`, whose names hold all of the words."""
    most = 2 * count + 100  # Some are hidden from the viewer.
    if _index is None or most > VALUES_PER_QUERY:
        return matches
    ids = list(matches.filter(pk__gt=_index.last_id).values_list("pk", flat=True)[:count])
    older = list(islice(_index.holding(words), most))
    renamed = Member.objects.filter(renamed_at__gte=_index.read_at).values("pk")
    # Past the last one found, there may be newer matches than a renamed member.
    oldest = older[-1] if len(older) == most else 0
    ids += matches.filter(pk__in=older).values_list("pk", flat=True)
    ids += matches.filter(pk__in=renamed, pk__gte=oldest).values_list("pk", flat=True)[:count]
    return matches if oldest and len(set(ids)) < count else matches.filter(pk__in=ids)
