"""A small club to back up. Run as a module, this writes a release's backup for later ones to open.

python -m tests.filmtrust.backups.scene tests/fixtures/backup-1.0.0.zip
"""

import sys
from pathlib import Path

from tests.serving import PASSWORD, Site

TOTP_SECRET = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
REVIEW = "Ça, c’est un requin 🦈 100%s\n\n'); --"

# Source text, so that it can run in a site of its own as well as in a test.
PLANT = f"""
from allauth.mfa.totp.internal.auth import TOTP
from movies.marks import set_mark
from movies.models import Review
from social.friendships import set_trust
from tests import cast

alice = cast.member("alice", role="administrator", is_public=True)
bob, chuck = cast.member("bob"), cast.member("chuck")
alice.set_password({PASSWORD!r})
alice.save()
jaws = cast.film("Jaws", 1975, id=7, directors=["Steven Spielberg"])
set_trust(alice, bob, 9)
set_trust(alice, chuck, 3)
cast.rate(bob, jaws, 4)
cast.rate(chuck, jaws, 2)
cast.rate(chuck, cast.film("Amélie", 2001, id=8), 1, only_me=True)
set_mark(alice, jaws, "watchlist")
Review.objects.create(member=bob, film=jaws, text={REVIEW!r})
TOTP.activate(bob, {TOTP_SECRET!r})
"""

if __name__ == "__main__":
    with Site(server="") as site:
        site.python(PLANT)
        site.run("backup", Path(sys.argv[1]).resolve())
