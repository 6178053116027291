from connect.models.credential import Credential

__all__ = ["Credential"]
