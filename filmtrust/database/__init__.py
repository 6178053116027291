"""Readying the database: upgrading it, and filling it from a data set."""
