"""Films: finding them, adding them, and filling them in from outside sources."""
