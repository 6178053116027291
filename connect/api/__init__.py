"""The JSON API.

`gateway` answers its calls before the middleware of the pages, so a cookie can never sign one in.
django-ninja and pydantic are slow to import and large. They load with the first call that has a
token, or the first look at the reference, so import only `gateway`, `errors` and `reference` early.
"""

ROOT = "/api/v1/"
URLCONF = "connect.api.urls"
