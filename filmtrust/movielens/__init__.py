"""Fetching MovieLens and learning from it, at an administrator's click."""
