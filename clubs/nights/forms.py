from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from accounts.models import Member
from clubs.nights.writes import MAX_GUESTS, TITLE
from common.forms import KeyedForm, TextField, line_field
from social.visibility import visible_members

FRIENDS_OFFERED = 60


class NightForm(forms.Form):
    title = TextField(TITLE, label="Name", initial="Movie night")
    date = forms.DateField(
        required=False, widget=forms.DateInput({"type": "date"}), help_text="If you have one yet."
    )
    allows_rewatches = forms.BooleanField(
        required=False,
        label="Allow rewatches",
        help_text="Otherwise the suggestions are films that nobody coming has seen.",
    )
    friends = forms.MultipleChoiceField(
        required=False, label="Invite friends", widget=forms.CheckboxSelectMultiple
    )
    names = line_field(
        MAX_GUESTS * 33,
        label="Invite members by user name",
        help_text="Separate names with commas. You can also share the night’s link.",
    )

    def __init__(self, host: Member, present: list[Member], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.members = visible_members(host)
        friends = self.members.filter(listings__member=host).order_by("username")
        if not self.is_bound:  # A friend may have joined since the form was shown.
            friends = friends.exclude(pk__in=[member.pk for member in present])
        offered = friends if self.is_bound else friends[:FRIENDS_OFFERED]
        field = self.fields["friends"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = [(friend.username, str(friend)) for friend in offered]
        if not field.choices:
            del self.fields["friends"]

    def clean_names(self) -> list[str]:
        typed = self.cleaned_data["names"].lower().replace(",", " ").split()
        names = [name.removeprefix("@") for name in typed]
        found = self.members.filter(username__in=names).values_list("username", flat=True)
        if unknown := sorted(set(names) - set(found)):
            raise ValidationError(
                f"No member has the user name {' or '.join(unknown)}.", code="unknown_member"
            )
        return names

    def details(self) -> dict[str, Any]:
        """The arguments of `plan_night` and `edit_night`."""
        details = dict(self.cleaned_data)
        names = details.pop("names") + details.pop("friends", [])
        return details | {"invited": list(self.members.filter(username__in=names))}


class NewNightForm(NightForm, KeyedForm):
    pass
