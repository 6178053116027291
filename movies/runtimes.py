from django.utils.translation import gettext as _


def runtime_in_words(minutes: int) -> str:
    """Such as "2 h 4 min", with spaces that do not break."""
    hours, rest = divmod(minutes, 60)
    if hours and rest:
        text = _("%(hours)d h %(minutes)d min")
    else:
        text = _("%(hours)d h") if hours else _("%(minutes)d min")
    return (text % {"hours": hours, "minutes": rest}).replace(" ", "\N{NO-BREAK SPACE}")
