"""Logging the films that a member finishes on Jellyfin or Plex."""
