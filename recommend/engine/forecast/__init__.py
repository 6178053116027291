"""The forecast: `fitting` learns a `model` from everyone, and `taste` applies it to one member.

Everything in this package counts in half stars, 1 to 8.
"""
