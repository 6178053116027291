"""The forecast and the ranking. `fitting` learns a `model`, and `taste` applies it to one member.

Everything in this package counts in half stars, 1 to 8.
"""
