"""What Jellyfin's Webhook plugin and Plex send, read into one shape."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from movies.catalogue.descriptions import FilmDescription

# The second spelling is that of Plex's older agents: com.plexapp.agents.imdb://tt0073195?lang=en
_PLEX_IMDB = re.compile(r"\bimdb://(tt\d+)")
_PLEX_TMDB = re.compile(r"\b(?:tmdb|themoviedb)://(\d+)")


class PayloadError(Exception):
    """The message is not one that this kind of server sends."""


@dataclass(frozen=True)
class Report:
    user_name: str
    is_film: bool
    is_finished: bool
    film: FilmDescription
    at: datetime | None = None  # Plex does not say.


def read_jellyfin(payload: bytes | str) -> Report:
    """Only a stop counts. `UserDataSaved` says Played of a film that was ever finished."""
    fields = _json_object(payload, needs="NotificationType")
    is_stop = fields["NotificationType"] == "PlaybackStop"
    return Report(
        user_name=_jellyfin_text(fields.get("NotificationUsername")),
        is_film=fields.get("ItemType") == "Movie",
        is_finished=is_stop and _text(fields.get("PlayedToCompletion")).lower() == "true",
        film=FilmDescription(
            title=_jellyfin_text(fields.get("Name")),
            year=_number(fields.get("Year")),
            imdb_id=_text(fields.get("Provider_imdb")),
            tmdb_id=_number(fields.get("Provider_tmdb")),
        ),
        at=_moment(_text(fields.get("UtcTimestamp"))),
    )


def read_plex(payload: bytes | str) -> Report:
    """A server's owner hears of everyone's plays, and `owner` is true of them all."""
    fields = _json_object(payload, needs="event")
    item = _object(fields.get("Metadata"))
    listed = item["Guid"] if isinstance(item.get("Guid"), list) else []
    guids = " ".join(map(_text, [*(_object(each).get("id") for each in listed), item.get("guid")]))
    imdb, tmdb = _PLEX_IMDB.search(guids), _PLEX_TMDB.search(guids)
    return Report(
        user_name=_text(_object(fields.get("Account")).get("title")),
        is_film=item.get("type") == "movie",
        is_finished=fields["event"] == "media.scrobble",
        film=FilmDescription(
            title=_text(item.get("title")),
            original_title=_text(item.get("originalTitle")),
            year=_number(item.get("year")),
            imdb_id=imdb[1] if imdb else "",
            tmdb_id=_number(tmdb[1]) if tmdb else None,
        ),
    )


def _json_object(payload: bytes | str, needs: str) -> dict[str, Any]:
    try:
        fields = _object(json.loads(payload))
    except (ValueError, RecursionError) as error:
        raise PayloadError from error
    if not isinstance(fields.get(needs), str):
        raise PayloadError
    return fields


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    """JSON can hold half of a surrogate pair, which no database stores."""
    return str(value).encode(errors="ignore").decode() if isinstance(value, str | int) else ""


def _jellyfin_text(value: object) -> str:
    """The plugin escapes quotation marks once too often."""
    return _text(value).replace('\\"', '"')


def _number(value: object) -> int | None:
    return int(_text(value)) if re.fullmatch(r"[0-9]{1,10}", _text(value)) else None


def _moment(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
