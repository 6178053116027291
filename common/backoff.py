"""How long to wait before calling a failing service again."""

FIRST_WAIT_SECONDS = 60
LONGEST_WAIT_SECONDS = 3600


def backoff_seconds(failures: int, asked_for: float = 0) -> float:
    """Doubles with each failure in a row, unless the service has said how long to wait."""
    doubled: int = FIRST_WAIT_SECONDS * 2 ** min(failures - 1, 20)
    return min(asked_for or doubled, LONGEST_WAIT_SECONDS)
