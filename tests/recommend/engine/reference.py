"""TidalTrust as docs/algorithm.md words it: slow, in exact fractions, sharing no engine code.

A network is {member: {friend: trust}}.
"""

import math
from fractions import Fraction


def as_dicts(edges):
    network = {}
    for member, friend, trust in zip(*(column.tolist() for column in edges), strict=True):
        network.setdefault(member, {})[friend] = trust
    return network


def levels(network, source):
    """Yield the set of members at each distance, from 0."""
    level, seen = {source}, {source}
    while level:
        yield level
        level = {friend for member in level for friend in network.get(member, {})} - seen
        seen |= level


def shortest_path_edges(network, source, sink):
    """For each step from the source, the (member, friend, trust) edges on shortest paths."""
    before = []
    for level in levels(network, source):
        if sink in level:
            break
        before.append(level)
    else:
        return []
    steps, ahead = [], {sink}
    for level in reversed(before):
        step = [(i, j, t) for i in level for j, t in network.get(i, {}).items() if j in ahead]
        steps.insert(0, step)
        ahead = {i for i, _, _ in step}
    return steps


def trust(network, source, sink):
    """(trust, depth), or (0, 0) with no path."""
    steps = shortest_path_edges(network, source, sink)
    if not steps:
        return 0, 0
    # The threshold is the greatest strength of a path, so the highest one that lets a value back.
    for threshold in range(10, 0, -1):
        values = {i: Fraction(t) for i, _, t in steps[-1]}
        for step in reversed(steps[:-1]):
            opinions = {}
            for i, j, t in step:
                if j in values and t >= threshold:
                    opinions.setdefault(i, []).append((t, values[j]))
            values = {i: weighted_mean(pairs) for i, pairs in opinions.items()}
        if source in values:
            return values[source], len(steps)
    raise AssertionError("A threshold of 1 lets every path through.")


def nearest_raters(network, source, ratings):
    found = (level & (ratings.keys() - {source}) for level in levels(network, source))
    return sorted(next(filter(None, found), []))


def recommended(network, source, ratings, strongest_only=False):
    """Half stars from {member: half stars}, or None."""
    raters = nearest_raters(network, source, ratings)
    if not raters:
        return None
    opinions = [(trust(network, source, rater)[0], ratings[rater]) for rater in raters]
    if strongest_only:
        opinions = [(t, given) for t, given in opinions if t == max(opinions)[0]]
    return math.floor(weighted_mean(opinions) + Fraction(1, 2))


def weighted_mean(pairs):
    return sum(weight * value for weight, value in pairs) / sum(weight for weight, _ in pairs)
