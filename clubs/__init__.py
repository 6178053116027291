"""Clubs and their nights."""
