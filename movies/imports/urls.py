from django.urls import path

from movies.views import import_choices, imports

urlpatterns = [
    path("", imports.imports, name="imports"),
    path("<int:import_id>/", imports.one_import, name="import"),
    path("<int:import_id>/resume/", imports.resume, name="import-resume"),
    path("<int:import_id>/undo/", imports.undo, name="import-undo"),
    path("<int:import_id>/discard/", imports.discard, name="import-discard"),
    path("<int:import_id>/films/", import_choices.waiting, name="import-waiting"),
    path("<int:import_id>/films/<int:subject_id>/", import_choices.choose, name="import-choose"),
]
