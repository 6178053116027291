"""A message is stored in the write that causes it, claimed by a worker, written, and sent."""
