"""One of each connection, for the tests that walk every URL."""

from datetime import timedelta

from django.utils import timezone

from connect.letterboxd.following import allow_letterboxd, follow_diary
from connect.media_servers.payloads import Report
from connect.media_servers.plays import log_report
from connect.media_servers.servers import connect_server
from connect.models import MediaServer, Play, RadarrList
from connect.radarr import add_radarr_list
from movies.catalogue.descriptions import describe


def connect_everything(member, film):
    """Returns the values for the parameters of their addresses."""
    allow_letterboxd(allowed=True)
    follow_diary(member, "somebody")
    server_secret = connect_server(member, "jellyfin", "somebody")
    server = MediaServer.find(server_secret)
    log_report(server, Report("somebody", is_film=True, is_finished=True, film=describe(film)))
    radarr_secret = add_radarr_list(member)
    # So that reading it writes nothing.
    RadarrList.objects.update(last_used_at=timezone.now() + timedelta(days=1))
    return {
        "server_id": [server.pk],
        "server_secret": [server_secret],
        "play_id": [Play.objects.get(member=member).pk],
        "radarr_id": [RadarrList.find(radarr_secret).pk],
        "radarr_secret": [radarr_secret],
    }
