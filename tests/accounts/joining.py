from tests import cast


def details(username="zoe", **changes):
    """What a newcomer types into the sign-up form."""
    return {"username": username, "password1": cast.PASSWORD, "password2": cast.PASSWORD, **changes}
