"""Episodes in files that have no column to tell them from films, such as Netflix's history."""

import re
from collections import Counter

from movies.imports.reading import cells
from movies.imports.reading.formats import NETFLIX
from movies.imports.reading.tables import Table

MAY_BE_TELEVISION = "film or television"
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
    shows = Counter(title.partition(": ")[0] for title in titles)
    episodes = set(filter(EPISODE.search, titles))
    doubtful = set()
    if table.format is NETFLIX or 5 * len(episodes) > len(table.rows):
        # A series of films is titled like this too, so the catalogue has the last word.
        doubtful = {
            title
            for title in titles
            if title.count(": ") > 1
            or shows[title.partition(": ")[0]] > 1
            or NUMBERED.search(title)
        }
    types = dict.fromkeys(doubtful, MAY_BE_TELEVISION) | dict.fromkeys(episodes, "episode")
    for row in table.rows if types else ():
        row.cells["type"] = types.get(cells.one_line(row["title"]), "")
