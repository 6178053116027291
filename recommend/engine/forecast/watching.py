"""Which films the same people watch: a low-rank EASE (Steck, 2019) of one crowd's ratings."""

from typing import NamedTuple

import numpy as np

from recommend.engine.arrays import NO_IDS, Compact, Floats, Ids, positions

# How much each number of half stars says that someone goes for such films.
INTEREST = np.array([0, -1, -0.8, -0.1, 0.45, 0.7, 1, 1, 1])
# A pattern counts by strength / (strength + ridge). A short history is noisy, so its ridge is more.
RIDGE = 100.0
RIDGE_FOR_EACH_PERSON = 15.0
SAMPLE_EVIDENCE = 6
POPULARITY_EVIDENCE = 4.0  # how many of a member's films the crowd's own favourites are worth


class Watching(NamedTuple):
    """Each per-film array has one row more than `films`: the last, all 0, is for any other."""

    films: Ids  # the crowd's most rated, ascending
    people: int
    shares: Compact  # each film's part of all that the crowd liked
    patterns: Compact  # singular vectors, a row for each film
    strengths: Compact  # their squared singular values
    damping: Compact  # the weight of each film going in…
    gain: Compact  # …and coming out
    item_embeddings: Compact  # the main patterns in who rated what, whatever the stars

    def chances(self, films: Ids, interest: Floats) -> Floats:
        """For each row, its share of what someone with this history will watch and like."""
        # Those who hated a film still chose to watch it, so here it counts against little.
        rows, interest = positions(self.films, films), interest.clip(-0.2)
        count = abs(interest[rows < len(self.films)]).sum()
        ridge = RIDGE + RIDGE_FOR_EACH_PERSON * self.people / (count + 1)
        place = (interest * self.damping[rows]) @ self.patterns[rows]
        place *= self.strengths / (self.strengths + ridge)
        scores = np.maximum(self.patterns @ place.astype(np.float32), 0) * self.gain
        own = scores * (count / max(float(scores.sum()), 1e-9))
        chances: Floats = (own + POPULARITY_EVIDENCE * self.shares) / (count + POPULARITY_EVIDENCE)
        return chances.astype(np.float64)

    def choices(self, films: Ids, *, out_of: int = 0) -> Floats:
        """With `out_of`, fewer films than that are taken as a sample of a history so long."""
        sums = self.item_embeddings[positions(self.films, films)].sum(axis=0, dtype=np.float64)
        count = max(len(films), out_of)
        sums *= (count + SAMPLE_EVIDENCE) / (len(films) + SAMPLE_EVIDENCE)
        described: Floats = describe_choices(np.full(1, count), sums[None])[0]
        return described


def describe_choices(counts: Floats, embedding_sums: Floats) -> Floats:
    """Members by how many films they rated and which, whatever stars they gave."""
    scaled = embedding_sums / np.sqrt(np.maximum(counts, 1))[:, None]
    return np.column_stack([np.ones(len(counts)), np.log1p(counts), scaled])


_ZERO, _NO_PATTERNS = np.zeros(1, np.float32), np.zeros((1, 0), np.float32)
NO_WATCHING = Watching(NO_IDS, 0, _ZERO, _NO_PATTERNS, _ZERO[:0], _ZERO, _ZERO, _NO_PATTERNS)
