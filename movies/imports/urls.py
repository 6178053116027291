from django.urls import path

from movies.views import import_choices, imports

urlpatterns = [
    path("", imports.imports, name="imports"),
    path("<id:import_id>/", imports.one_import, name="import"),
    path("<id:import_id>/resume/", imports.resume, name="import-resume"),
    path("<id:import_id>/undo/", imports.undo, name="import-undo"),
    path("<id:import_id>/discard/", imports.discard, name="import-discard"),
    path("<id:import_id>/films/", import_choices.waiting, name="import-waiting"),
    path("<id:import_id>/films/<id:subject_id>/", import_choices.choose, name="import-choose"),
]
