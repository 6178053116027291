import re
from pathlib import Path

from django.conf import global_settings

from filmtrust import settings

PACKAGES = ("filmtrust", "recommend", "movies", "social", "accounts")


def test_a_real_site_has_every_setting_that_the_code_reads():
    """The tests' own settings could supply one that a real site lacks."""
    root = Path(settings.__file__).parent.parent
    source = "".join(path.read_text() for name in PACKAGES for path in (root / name).rglob("*.py"))
    read = set(re.findall(r"\bsettings\.([A-Z_]+)\b", source))
    assert "TMDB_API_URL" in read
    assert read - vars(settings).keys() - vars(global_settings).keys() == set()
