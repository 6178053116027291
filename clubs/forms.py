from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.administration import CLUB_NAME
from accounts.models import Member, search_name
from clubs.nights.answers import MAX_GUESTS
from common.forms import CorrectableForm, KeyedForm, TextField, line_field
from social.visibility import visible_members

FRIENDS_OFFERED = 60
NAMESAKES_OFFERED = 5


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
        parts = list(filter(None, map(str.strip, self.cleaned_data["names"].split(","))))
        typed = {part: part.lower().replace("@", " ").split() for part in parts}
        found = self.members.filter(username__in=set(chain(*typed.values())))
        known = set(found.values_list("username", flat=True))
        called = self._called(part for part in parts if part.lower().lstrip("@") not in known)
        either = pgettext("between user names", " or ").join
        for name, usernames in called.items():
            if len(usernames) > 1:
                message = _("Several members are called %(name)s. Type %(usernames)s.")
                values = {"name": name, "usernames": either(usernames[:NAMESAKES_OFFERED])}
                raise ValidationError(message % values, code="several_members")
        if unknown := [part for part in parts if part not in called and set(typed[part]) - known]:
            message = _("There is no member called %(name)s.") % {"name": either(unknown)}
            raise ValidationError(message, code="unknown_member")
        return list(chain(*(typed | called).values()))

    def _called(self, names: Iterable[str]) -> dict[str, list[str]]:
        """The user names of the members whom pages show under each of these names."""
        folded = {name: key for name in names if (key := search_name(name))}
        called = defaultdict(list)
        members = self.members.filter(search_name__in=folded.values()).order_by("username")
        for key, username in members.values_list("search_name", "username"):
            called[key].append(username)
        return {name: called[key] for name, key in folded.items() if key in called}

    def chosen(self) -> list[Member]:
        names = self.cleaned_data["names"] + self.cleaned_data.get("friends", [])
        return list(self.members.filter(username__in=names).order_by("username"))


class NewClubForm(PeopleForm, CorrectableForm):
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
