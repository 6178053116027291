from django.urls import path, register_converter
from django.urls.converters import StringConverter

from filmtrust.rdf import views
from filmtrust.rdf.formats import MEDIA_TYPES


class ExtensionConverter(StringConverter):
    regex = "|".join(MEDIA_TYPES)


register_converter(ExtensionConverter, "rdf")

urlpatterns = [
    path("members/<member:name>/foaf.<rdf:extension>", views.member, name="member-rdf"),
    path("films/<id:film_id>/film.<rdf:extension>", views.film, name="film-rdf"),
    path("settings/private-foaf.<rdf:extension>", views.private, name="private-rdf"),
]
