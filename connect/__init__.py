"""The API and its tokens, feeds that are followed, media servers."""
