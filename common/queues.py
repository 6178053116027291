"""The job queues. Each has a thread of its own in the worker, so none waits for another."""

QUICK = "default"  # Jobs of a second or so, for which somebody is waiting.
SLOW = "slow"  # Model fits, large imports and catalogue loads.
LONG = "long"  # Jobs of many minutes, behind which a new club's imports must not wait.

QUEUES = [QUICK, SLOW, LONG]
