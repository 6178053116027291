"""The `filmtrust` command with one more page: the least that a signed-in Django view can do."""

import os

import django
from django.http import HttpRequest, HttpResponse
from django.template import Engine, RequestContext
from django.urls import path

from filmtrust import cli

TEMPLATE = Engine().from_string(
    "<h1>{{ user }}</h1><ul>{% for film in films %}<li>{{ film.title }}</li>{% endfor %}</ul>"
)


def yardstick(request: HttpRequest) -> HttpResponse:
    from movies.models import Film

    films = Film.objects.only("title").order_by("pk")[:20]
    context = RequestContext(request, {"user": request.user.username, "films": films})
    return HttpResponse(TEMPLATE.render(context))


def set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "filmtrust.settings"
    django.setup()
    from filmtrust.urls import urlpatterns

    urlpatterns.insert(0, path("yardstick/", yardstick))


if __name__ == "__main__":
    set_up_django()
    cli.main()
