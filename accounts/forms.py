"""Forms for joining, signing in and settings."""

from contextlib import suppress
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import (
    LoginForm,
    ReauthenticateForm,
    ResetPasswordForm,
    ResetPasswordKeyForm,
    SignupForm,
)
from allauth.core import context
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY, get_totp_secret
from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.mail import get_connection
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.administration import CLUB_NAME
from accounts.mail import mail_failure_refused
from accounts.members import BIO, DISPLAY_NAME, clean_email
from accounts.models import Member
from accounts.sign_on.identities import linked_identity, unlink_identity
from accounts.time_zones import TimeZoneSelect, time_zone_choices
from common.forms import CorrectableForm, TextField
from common.hooks import run_hook

NAME_INPUT = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
SIGN_ON_UNLINKED = gettext_lazy(
    "Single sign-on is no longer linked. You can link it again under Settings → Connections."
)


def either(
    label: StrOrPromise, *, no: StrOrPromise, yes: StrOrPromise, help_text: StrOrPromise = ""
) -> forms.TypedChoiceField:
    """A boolean as two radio buttons, so that both answers are spelt out."""
    return forms.TypedChoiceField(
        label=label,
        choices=[(False, no), (True, yes)],
        coerce=lambda answer: answer == "True",
        initial=False,
        widget=forms.RadioSelect,
        help_text=help_text,
    )


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("User name or e-mail address")
        self.fields["login"].widget.attrs = {**NAME_INPUT}


class NewcomerForm(forms.Form):
    """What everyone who joins is asked, with a password or through single sign-on."""

    username = forms.CharField(
        label=gettext_lazy("User name"),
        widget=forms.TextInput(NAME_INPUT),
        help_text=gettext_lazy("It goes in your profile’s address and can’t be changed."),
    )
    display_name = TextField(DISPLAY_NAME, label=gettext_lazy("Your name (optional)"))
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    field_order = ["username", "display_name", "email", "password1", "password2"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("User name")
        self.fields["email"] = email_field()

    def clean_time_zone(self) -> str:
        """The browser fills it in, so a value that we don't know is no fault of the member's."""
        name: str = self.cleaned_data["time_zone"]
        return name if name in dict(time_zone_choices()) else "UTC"

    def unsaved_member(self) -> Member:
        names = ("username", "display_name", "email", "time_zone")
        member = Member(**{name: self.cleaned_data[name] for name in names})
        typed_name = self.data["username"].strip()
        if not member.display_name and typed_name != member.username:
            member.display_name = typed_name  # User names are stored without their capitals.
        return member


class SignUpForm(NewcomerForm, SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and hard to guess.")

    def validate_unique_email(self, value: str) -> str:
        """An address need be unique only once it is confirmed."""
        return value

    def unsaved_member(self) -> Member:
        member = super().unsaved_member()
        member.set_password(self.cleaned_data["password1"])
        return member


class SignOnJoinForm(NewcomerForm):
    def clean_username(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["username"]))


def _check_email(email: str) -> None:
    clean_email(email)


def email_field() -> forms.EmailField:
    return forms.EmailField(
        label=gettext_lazy("E-mail address (optional)"),
        validators=[_check_email],
        required=False,
        widget=forms.EmailInput({"autocomplete": "email"}),
        help_text=gettext_lazy("You can sign in with it. It is never shown to anyone."),
    )


class EmailForm(ReauthenticateForm):  # type: ignore[misc]
    email = email_field()

    field_order = ["email", "password"]


class ForgottenPasswordForm(ResetPasswordForm):  # type: ignore[misc]
    """Treats an unverified address as unknown: it may be mistyped, and so a stranger's."""

    users: list[Member]

    def clean_email(self) -> str:
        email: str = super().clean_email()
        self.users = [
            member for member in self.users if member.email_state != Member.EmailState.UNVERIFIED
        ]
        return email

    def save(self, request: HttpRequest, **options: Any) -> str:
        """Only a failure that any address would meet is admitted, or it would tell who has one."""
        with mail_failure_refused(), get_connection():
            pass
        with suppress(ValidationError):
            super().save(request, **options)
        return str(self.cleaned_data["email"])


class NewPasswordForm(ResetPasswordKeyForm):  # type: ignore[misc]
    def save(self) -> None:
        could_be_stolen = self.user.has_usable_password()
        super().save()
        run_hook("password_reset", self.user)
        # Whoever knew the old password could have linked a sign-on of their own.
        if could_be_stolen and linked_identity(self.user):
            unlink_identity(self.user)
            messages.info(context.request, SIGN_ON_UNLINKED)


class AuthenticatorAppForm(ActivateTOTPForm):  # type: ignore[misc]
    """Keeps its secret until it is used. A phone may reload the page while the app is open."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        secret = get_totp_secret()
        super().__init__(*args, **kwargs)
        self.secret = context.request.session[SECRET_SESSION_KEY] = secret


class ProfileForm(forms.Form):
    display_name = TextField(
        DISPLAY_NAME,
        label=gettext_lazy("Your name"),
        help_text=gettext_lazy("Blank shows your user name."),
    )
    bio = TextField(BIO, label=gettext_lazy("About you"), help_text=gettext_lazy("Markdown works."))
    is_public = either(
        gettext_lazy("Who can see your profile"),
        no=gettext_lazy("Members of this site"),
        yes=gettext_lazy("Anyone on the internet"),
        help_text=gettext_lazy(
            "Either way, your trust values and only-me entries are shown to you alone."
        ),
    )
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=time_zone_choices,
        widget=TimeZoneSelect,
        help_text=gettext_lazy("Dates follow it."),
    )
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        required=False,
        choices=[("", gettext_lazy("The same as my browser")), *settings.LANGUAGES],
        help_text=gettext_lazy(
            "Until you choose one, mail comes in the site’s language. "
            "All but English were translated by a language model."
        ),
    )


class SiteForm(forms.Form):
    club_name = TextField(
        CLUB_NAME,
        label=gettext_lazy("Club name (optional)"),
        help_text=gettext_lazy("Visitors see it on the front page."),
    )
    anyone_may_join = either(
        gettext_lazy("Who may join"),
        no=gettext_lazy("People whom a member invites"),
        yes=gettext_lazy("Anyone"),
    )


class SiteSettingsForm(SiteForm):
    """Set-up does not ask for the language: it takes the one that its page is shown in."""

    language = forms.ChoiceField(
        label=gettext_lazy("The site’s language"),
        required=False,
        choices=settings.LANGUAGES,
        help_text=gettext_lazy(
            "Chats get this language. So does a member’s mail until they choose their own, "
            "and a browser that asks for none of these."
        ),
    )


class MovieLensForm(forms.Form):
    movielens = forms.BooleanField(
        required=False,
        label=gettext_lazy("Accept these terms and download MovieLens"),
        help_text=gettext_lazy(
            "It is about 240 MB, and loads while you use the site. You can also do it later."
        ),
    )


class InvitationForm(CorrectableForm):
    max_uses = forms.TypedChoiceField(
        label=pgettext_lazy("how many people an invitation is for", "For"),
        choices=[
            (1, gettext_lazy("One person")),
            (10, gettext_lazy("Up to 10 people")),
            (0, gettext_lazy("Any number")),
        ],
        coerce=lambda number: int(number) or None,
    )
    days = forms.TypedChoiceField(
        label=pgettext_lazy("how long an invitation lasts", "Lasts"),
        choices=[
            (1, gettext_lazy("A day")),
            (7, gettext_lazy("A week")),
            (30, gettext_lazy("30 days")),
        ],
        coerce=int,
        initial=7,
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=gettext_lazy("Role"), choices=Member.Role)
