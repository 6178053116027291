"""Clubs, their nights, rota and record."""
