"""Advice about people, from visible ratings and the friend graph. It reads no trust value."""
