"""The entry point for a WSGI server of your own. Run `filmtrust worker` beside it."""

import os

import django

# The database, snapshots and backups hold trust values: only their owner may read them.
os.umask(0o077)
os.environ["DJANGO_SETTINGS_MODULE"] = "filmtrust.settings"
django.setup(set_prefix=False)

from filmtrust.server.startup import prepare_site, warm_handler  # noqa: E402

prepare_site()
application = warm_handler()
