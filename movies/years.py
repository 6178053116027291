"""The years that films and viewings can have."""

FILM_YEARS = range(1870, 2101)
FIRST_VIEWING_YEAR = 1888
