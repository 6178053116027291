"""Movie night: choosing one film for several people."""
