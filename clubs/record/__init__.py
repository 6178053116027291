"""What a club remembers: its scores, their table and the year in review."""
