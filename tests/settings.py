"""The real settings, in a throwaway data folder. DATABASE_URL chooses the database as usual."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

_data_dir = tempfile.mkdtemp(prefix="filmtrust-test-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("FILMTRUST_")]:
    if _name != "FILMTRUST_TEST_DATA":
        del os.environ[_name]
os.environ["FILMTRUST_DATA_DIR"] = _data_dir
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent.parent / ".numba_cache"))

from filmtrust.settings import *  # noqa: E402, F403
from filmtrust.settings import DATABASES, STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir(exist_ok=True)
# No test can reach the real services: those that need one start it on loopback.
LETTERBOXD_URL = TMDB_API_URL = WIKIDATA_API_URL = WIKIDATA_QUERY_URL = "unset"
# Passed-on trust values are drawn from the key, so a fixed key makes every run the same.
SECRET_KEY = "a key for the tests alone"
WHITENOISE_USE_FINDERS = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads lock it as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(Path(_data_dir) / "test.sqlite3")}
    # It is thrown away, so no commit need wait for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
