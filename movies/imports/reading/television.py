"""Episodes in files that have no column to tell them from films, such as Netflix's history."""

import re
from collections import Counter

from movies.imports.reading import cells
from movies.imports.reading.formats import NETFLIX
from movies.imports.reading.history import Television
from movies.imports.reading.tables import Table

_LIKE_AN_EPISODE = "film or television"
_HAS_A_SUBTITLE = "subtitled"
DOUBTFUL_TYPES = {
    "anime": Television.PROBABLY,  # Simkl has the one type for animated films and series.
    _LIKE_AN_EPISODE: Television.PROBABLY,
    _HAS_A_SUBTITLE: Television.PERHAPS,
}
EPISODE = re.compile(
    r": (?:(?:season|series|staffel|temporada|saison|stagione|seizoen|sezon|säsong) \d+"
    r"|limited series|mini-?s[eé]rie|serie limitada|série limitée)(?::|$)|^: ",
    re.IGNORECASE,
)
NUMBERED = re.compile(r": (?:[eé]pisode|episodio|folge) \d+$", re.IGNORECASE)


def mark_episodes(table: Table) -> None:
    """Gives a type to the rows that are episodes, and to those that may be."""
    if not table.format.loose or "type" in table.columns:
        return
    titles = {cells.one_line(row["title"]) for row in table.rows if ":" in row["title"]}
    episodes = set(filter(EPISODE.search, titles))
    types = dict.fromkeys(episodes, "episode")
    if table.format is NETFLIX or 5 * len(episodes) > len(table.rows):
        # Films have subtitles too, so the catalogue or the member has the last word.
        shows = Counter(title.partition(": ")[0] for title in titles)
        for title in titles - episodes:
            if ": " not in title:  # Such as "3:10 to Yuma".
                continue
            has_siblings = shows[title.partition(": ")[0]] > 1
            is_likely = has_siblings or title.count(": ") > 1 or NUMBERED.search(title)
            types[title] = _LIKE_AN_EPISODE if is_likely else _HAS_A_SUBTITLE
    for row in table.rows if types else ():
        row.cells["type"] = types.get(cells.one_line(row["title"]), "")
