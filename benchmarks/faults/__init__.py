"""Faults inflicted on a real site on loopback. `make faults` runs them all."""
