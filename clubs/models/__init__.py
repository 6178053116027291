from clubs.models.nights import Guest, Night, NightVote

__all__ = ["Guest", "Night", "NightVote"]
