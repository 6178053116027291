from recommend.models.dismissals import Dismissal
from recommend.models.forecast import Evaluation, StoredModel, StoredReference

__all__ = ["Dismissal", "Evaluation", "StoredModel", "StoredReference"]
