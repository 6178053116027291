"""Backing up and restoring the whole site."""
