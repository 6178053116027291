from recommend.models.forecast import Evaluation, StoredModel, StoredReference

__all__ = ["Evaluation", "StoredModel", "StoredReference"]
