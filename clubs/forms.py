from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.administration import CLUB_NAME
from accounts.models import Member
from clubs.nights.answers import MAX_GUESTS
from common.folding import words
from common.forms import KeyedForm, TextField, line_field
from social.visibility import visible_members

FRIENDS_OFFERED = 60


class PeopleForm(forms.Form):
    """Chooses members: the viewer's friends by ticking them, and anyone by name."""

    friends = forms.MultipleChoiceField(
        required=False, label=gettext_lazy("Friends"), widget=forms.CheckboxSelectMultiple
    )
    names = line_field(
        MAX_GUESTS * 33,
        label=gettext_lazy("Members, by name"),
        help_text=gettext_lazy("Separate names with commas."),
    )

    def __init__(
        self, viewer: Member, *args: Any, present: Collection[Member] = (), **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.members = visible_members(viewer)
        friends = self.members.filter(listings__member=viewer).order_by("username")
        if not self.is_bound:  # A friend may have joined since the form was shown.
            friends = friends.exclude(pk__in=[member.pk for member in present])
        self.offer("friends", friends if self.is_bound else friends[:FRIENDS_OFFERED])

    def offer(self, name: str, members: Iterable[Member], blank: str = "") -> None:
        """Makes members the choices of a field, or removes it if there are none."""
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        choices = [(member.username, str(member)) for member in members]
        field.choices = [("", blank), *choices] if blank else choices
        if not choices:
            del self.fields[name]

    def clean_names(self) -> list[str]:
        """Each part between commas is one member's name as pages show it, or some user names."""
        parts = [part for part in self.cleaned_data["names"].lower().split(",") if part.strip()]
        typed = {part: [word.removeprefix("@") for word in part.split()] for part in parts}
        found = self.members.filter(username__in=set(chain(*typed.values())))
        known = set(found.values_list("username", flat=True))
        shown = self._by_shown_name(part for part in parts if part.strip(" @") not in known)
        names = [name for part in parts for name in shown.get(part, typed[part])]
        if unknown := sorted(set(names).difference(known, *shown.values())):
            either = pgettext("between user names", " or ").join(unknown)
            message = _("No member has the user name %(name)s.") % {"name": either}
            raise ValidationError(message, code="unknown_member")
        return names

    def _by_shown_name(self, parts: Iterable[str]) -> dict[str, list[str]]:
        """For each part that is the name of exactly one member, their user name."""
        folded = {" ".join(words(part)): part for part in parts if words(part)}
        namesakes = defaultdict(list)
        members = self.members.filter(search_name__in=folded)
        for name, username in members.values_list("search_name", "username"):
            namesakes[folded[name]].append(username)
        return {part: usernames for part, usernames in namesakes.items() if len(usernames) == 1}

    def chosen(self) -> list[Member]:
        names = self.cleaned_data["names"] + self.cleaned_data.get("friends", [])
        return list(self.members.filter(username__in=names).order_by("username"))


class NewClubForm(PeopleForm, KeyedForm):
    name = TextField(CLUB_NAME, label=gettext_lazy("Name"), required=True)

    field_order = ["name"]


class ClubSettingsForm(forms.Form):
    name = TextField(CLUB_NAME, label=gettext_lazy("Name"), required=True)
    is_site_club = forms.BooleanField(
        required=False,
        label=gettext_lazy("This is the site’s club"),
        help_text=gettext_lazy(
            "Everyone who is invited to the site joins it. "
            "If the site is by invitation only, so do its present members."
        ),
    )

    def __init__(self, viewer: Member, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not viewer.is_administrator:
            del self.fields["is_site_club"]


class SwapForm(KeyedForm):
    other = line_field(30, required=True)


class RecordForm(forms.Form):
    sort = line_field(40)
    year = forms.IntegerField(required=False, min_value=1, max_value=9999)
