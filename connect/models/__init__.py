from connect.models.credential import Credential
from connect.models.tokens import ApiToken

__all__ = ["ApiToken", "Credential"]
