from django.db import models
from django.db.models import Q

from clubs.models import Club
from connect.models.credential import Credential
from movies.models import FilmList


class RadarrList(Credential):
    """A secret address for a list, a club's coming films or, with neither, the watchlist."""

    film_list = models.ForeignKey(FilmList, models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    includes_only_me = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(film_list=None) | Q(club=None), name="radarr_list_has_one_source"
            )
        ]

    @property
    def is_hidden(self) -> bool:
        return bool(self.film_list and self.film_list.only_me and not self.includes_only_me)

    def __str__(self) -> str:
        return f"Radarr list of member {self.member_id}"
