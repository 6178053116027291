"""allauth's OpenID Connect provider, under our rules. Imported only when somebody signs on."""

import hashlib
import logging
import re
import time
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers import registry
from allauth.socialaccount.providers.base import AuthError, AuthProcess, ProviderException
from allauth.socialaccount.providers.openid_connect import views
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.sign_on.identities import NEWCOMER_KEY, PROVIDER_ID, link_identity
from common.text import without_control_characters

logger = logging.getLogger(__name__)

# allauth lets these through from a provider that is down, or whose JSON has the wrong shape.
_PROVIDER_FAULTS = (OSError, LookupError, ValueError, TypeError, AttributeError)
_OAUTH_ERROR = re.compile(r'"error": ?"(\w{1,40})"')


class Provider(OpenIDConnectProvider):  # type: ignore[misc]
    def extract_uid(self, data: dict[str, Any]) -> str:
        """A subject is unique only within its issuer: another provider's user 1 is a stranger."""
        issuer, subject = data["id_token"]["iss"], data["id_token"]["sub"]
        if data["userinfo"]["sub"] != subject:
            raise ProviderException("The provider described another person.")
        return hashlib.sha256(f"{issuer} {subject}".encode()).hexdigest()

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, str]:
        """Keeps none of the person's other claims."""
        person = data["userinfo"]
        return {"name": _line(person.get("preferred_username") or person.get("name"))}


registry.register(Provider)


class SignOnAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def list_apps(self, request: HttpRequest, **wanted: Any) -> list[SocialApp]:
        if not (config := settings.SIGN_ON):
            return []
        app = SocialApp(provider=Provider.id, provider_id=PROVIDER_ID, name=config["name"])
        app.client_id, app.secret = config["client_id"], config["secret"]
        app.settings = {
            "server_url": config["url"],
            "oauth_pkce_enabled": True,
            "token_auth_method": "client_secret_basic",  # The one that every provider must offer.
        }
        return [app]

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        """These only fill in the form for joining."""
        member = sociallogin.user
        member.username = _line(data.get("username")).partition("@")[0]
        member.display_name, member.email = _line(data.get("name")), _line(data.get("email"))
        return member

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """allauth goes on only with a linked member, whom it asks for any second factor."""
        if sociallogin.state["process"] == AuthProcess.CONNECT:
            raise ImmediateHttpResponse(_link(request, sociallogin))
        if not sociallogin.is_existing:
            suggested = ("username", "display_name", "email")
            request.session[NEWCOMER_KEY] = {
                "uid": sociallogin.account.uid,
                "name": sociallogin.account.extra_data["name"],
                "initial": {name: getattr(sociallogin.user, name) for name in suggested},
                "invitation": sociallogin.state["data"]["invitation"],
                "at": time.time(),
            }
            raise ImmediateHttpResponse(redirect("sign-on-join"))

    def on_authentication_error(
        self, request: HttpRequest, provider: Provider, error: str, **details: Any
    ) -> None:
        if error == AuthError.CANCELLED:
            raise ImmediateHttpResponse(_give_up(request, _("The sign-on was cancelled.")))
        if exception := details.get("exception"):
            raise ImmediateHttpResponse(_give_up(request, _refusal(exception).messages[0]))
        message = _("That sign-on has expired or was refused. Please start again.")
        raise ImmediateHttpResponse(_give_up(request, message))


def address_to_sign_in(request: HttpRequest, next_url: str | None, invitation: str) -> str:
    return _authorization_url(request, AuthProcess.LOGIN, next_url, {"invitation": invitation})


def address_to_link(request: HttpRequest) -> str:
    return _authorization_url(request, AuthProcess.CONNECT, None, {"member": request.user.pk})


def finish(request: HttpRequest) -> HttpResponse:
    try:
        response: HttpResponse = views.callback(request, PROVIDER_ID)
    except _PROVIDER_FAULTS as error:
        return _give_up(request, _refusal(error).messages[0])
    return response


def _authorization_url(
    request: HttpRequest, process: str, next_url: str | None, data: dict[str, Any]
) -> str:
    provider = get_adapter(request).get_provider(request, PROVIDER_ID)
    try:
        address: str = provider.redirect(request, process, next_url, data).url
    except _PROVIDER_FAULTS as error:
        raise _refusal(error) from error
    return address


def _link(request: HttpRequest, sociallogin: SocialLogin) -> HttpResponse:
    member, account = request.user, sociallogin.account
    if not member.is_authenticated or member.pk != sociallogin.state["data"]["member"]:
        return _give_up(request, _("You were signed out meanwhile, so nothing was linked."))
    try:
        link_identity(member, account.uid, account.extra_data["name"])
    except ValidationError as refusal:
        return _give_up(request, refusal.messages[0])
    messages.success(request, _("Your account is linked."))
    return redirect("sign-on")


def _refusal(error: Exception) -> ValidationError:
    """Logs only the kind of failure, since the provider's answer may hold a token."""
    code = _OAUTH_ERROR.search(str(error))
    logger.warning("Single sign-on failed: %s", code[1] if code else type(error).__name__)
    return ValidationError(
        _("The sign-on service isn’t answering as it should. Try again, or tell an administrator."),
        code="provider_failed",
    )


def _give_up(request: HttpRequest, message: str) -> HttpResponse:
    messages.error(request, message)
    return redirect("sign-on" if request.user.is_authenticated else "account_login")


def _line(claim: object) -> str:
    return without_control_characters(claim)[:254] if isinstance(claim, str) else ""
