from connect.models.credential import Credential
from connect.models.letterboxd import ConnectionSettings, FollowedDiary
from connect.models.media_servers import MediaServer, Play
from connect.models.radarr import RadarrList
from connect.models.tokens import ApiToken

__all__ = [
    "ApiToken",
    "ConnectionSettings",
    "Credential",
    "FollowedDiary",
    "MediaServer",
    "Play",
    "RadarrList",
]
