"""Outside catalogues. None is contacted until the operator turns it on."""

# Besides English and the film's own, services are asked for its title in these languages.
TITLE_LANGUAGES = ("de", "es", "fr")
