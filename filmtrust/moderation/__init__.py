"""Reports, suspension, merging films and deleting accounts."""
