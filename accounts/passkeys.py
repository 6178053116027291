"""allauth's forms for passkeys and security keys."""

from typing import Any

from allauth.mfa.webauthn import forms as allauth
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy


class CredentialField(forms.JSONField):
    """Django's lets through the errors of a very long number and of very deep nesting."""

    widget = forms.HiddenInput

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(value)
        except (ValueError, RecursionError) as error:
            raise ValidationError(self.error_messages["invalid"], code="invalid") from error

    def bound_data(self, data: Any, initial: Any) -> None:
        """A credential works once, so a form that is shown again does not carry it."""


class AddKeyForm(allauth.AddWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField()
    passwordless = forms.BooleanField(
        label=gettext_lazy("Sign in with this key alone"),
        initial=True,
        required=False,
        help_text=gettext_lazy(
            "That makes it a passkey. Otherwise it is asked for after your password."
        ),
    )


class SignInWithKeyForm(allauth.LoginWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField()


class SecondStepKeyForm(allauth.AuthenticateWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField()


class ConfirmWithKeyForm(allauth.ReauthenticateWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField()
