from functools import partial

import pytest
from django.core.exceptions import ValidationError

from filmtrust.moderation.deletion import delete_account
from social.friendships import block, set_trust


@pytest.mark.parametrize("write", [partial(set_trust, trust=5), block], ids=["trust", "block"])
def test_a_write_that_comes_just_after_a_deletion_is_refused(alice, bob, write):
    delete_account(bob)
    for pair in ((alice, bob), (bob, alice)):
        with pytest.raises(ValidationError, match="deleted"):
            write(*pair)
