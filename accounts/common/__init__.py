"""Plumbing for every app. It lives here because `accounts` is the lowest layer."""
