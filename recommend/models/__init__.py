from recommend.models.forecast import Evaluation, StoredModel

__all__ = ["Evaluation", "StoredModel"]
