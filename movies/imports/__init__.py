"""Bringing a member's film history in from a file."""
