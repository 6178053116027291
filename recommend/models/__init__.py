from recommend.models.forecast import Evaluation, StoredModel
from recommend.models.nights import Guest, Night, NightVote

__all__ = ["Evaluation", "Guest", "Night", "NightVote", "StoredModel"]
