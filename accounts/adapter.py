"""Where allauth's behaviour and wording are ours."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.internal.httpkit import clean_client_ip
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy, override
from django.utils.translation import gettext as _

from accounts.addresses import member_signing_in
from accounts.mail import mail_failure_refused, needs_confirmation
from accounts.members import clean_username
from accounts.models import Member

UNKNOWN_CLIENT = "0.0.0.0"  # Such as a proxy on a Unix socket that forwards no address.


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": gettext_lazy("That e-mail address and password don’t match."),
        "too_many_login_attempts": gettext_lazy(
            "Too many wrong attempts. Try again in five minutes."
        ),
        "username_password_mismatch": gettext_lazy("That user name and password don’t match."),
        "username_taken": gettext_lazy("That user name is taken."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return str(super().clean_username(clean_username(username), shallow))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """allauth would try every account that gives the address, in no order."""
        login, password = credentials["username"], credentials["password"]
        if "@" not in login:
            return super().authenticate(request, username=login, password=password)
        self.pre_authenticate(request, email=login)
        if member := member_signing_in(login, password):
            self._rollback_login_failed_rl_usage()
        return member

    def set_password(self, user: Member, password: str) -> None:
        # Saving the whole row could undo a suspension made while the password was being hashed.
        user.set_password(password)
        Member.objects.filter(pk=user.pk).update(password=user.password)
        # Wrong guesses at the old password must not keep the member from using the new one.
        self._delete_login_attempts_cached_email(self.request, email=user.username)
        # Otherwise a stranger could give the address, and change their password for more guesses.
        is_reset = self.request.user != user
        if user.email and (is_reset or user.email_state == Member.EmailState.VERIFIED):
            self._delete_login_attempts_cached_email(self.request, email=user.email)

    def post_login(self, request: HttpRequest, user: Member, **login: Any) -> Any:
        if needs_confirmation(user) and not login["signup"]:
            messages.warning(request, _("Please confirm your address, under Settings → E-mail."))
        return super().post_login(request, user, **login)

    def get_reauthentication_methods(self, user: Member) -> list[dict[str, str]]:
        """A member who joined by single sign-on has none, and is sent to set a password."""
        methods: list[dict[str, str]] = super().get_reauthentication_methods(user)
        if settings.SIGN_ON and not methods:
            return [{"id": "set_password", "url": reverse("account_set_password")}]
        return methods

    def get_client_ip(self, request: HttpRequest) -> str:
        """allauth fails when a request has passed through fewer proxies than the site has."""
        forwarded = request.headers.get("X-Forwarded-For", "").split(",")
        hops = [*forwarded, request.META.get("REMOTE_ADDR", "")]
        trusted = hops[-1 - settings.ALLAUTH_TRUSTED_PROXY_COUNT :]
        return next(filter(None, map(clean_client_ip, trusted)), UNKNOWN_CLIENT)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with override(context["user"].language or get_language()), mail_failure_refused():
            super().send_mail(template_prefix, email, context)
