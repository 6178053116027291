from allauth.account import views as allauth
from django.urls import include, path, re_path, register_converter

from accounts.converters import UsernameConverter
from accounts.sign_on.identities import PROVIDER_ID
from accounts.views import administration, invitations, joining, passwords, settings, sign_on
from common.converters import IdConverter

register_converter(IdConverter, "id")
register_converter(UsernameConverter, "member")

# Listed one by one, to leave out allauth's pages for features that need mail to work at all.
allauth_patterns = [
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("signup/", joining.sign_up, name="account_signup"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("email/", settings.email, name="account_email"),
    path("email/resend/", settings.resend_confirmation, name="email-resend"),
    path("email/confirm/<slug:token>/", settings.confirm_address, name="email-confirm"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", passwords.reset, name="account_reset_password"),
    path("password/reset/done/", passwords.reset, {"sent": True}, "account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("2fa/", include("allauth.mfa.urls")),
    path("oidc/", sign_on.manage, name="sign-on"),
    path("oidc/start/", sign_on.start, name="sign-on-start"),
    path("oidc/join/", sign_on.join, name="sign-on-join"),
    path("oidc/unlink/", sign_on.unlink, name="sign-on-unlink"),
    path(
        f"oidc/{PROVIDER_ID}/login/callback/",
        sign_on.callback,
        {"provider_id": PROVIDER_ID},
        "openid_connect_callback",
    ),
]

urlpatterns = [
    path("accounts/", include(allauth_patterns)),
    path("setup/<slug:token>/", joining.setup, name="setup"),
    path("join/<slug:token>/", joining.sign_up, name="join"),
    path("settings/", settings.profile, name="settings"),
    path("invitations/", invitations.invitations, name="invitations"),
    path(
        "invitations/<id:invitation_id>/revoke/",
        invitations.revoke_invitation,
        name="invitation-revoke",
    ),
    path("admin/site/", administration.site, name="admin-site"),
    path("admin/members/", administration.members, name="admin-members"),
]
