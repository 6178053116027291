"""The job queues. Each has a thread of its own in the worker, so neither waits for the other."""

QUICK = "default"  # Jobs of a second or so, for which somebody is waiting.
SLOW = "slow"  # Model fits, large imports and catalogue loads.

QUEUES = [QUICK, SLOW]
