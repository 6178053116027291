import logging

import pytest
from django.db import IntegrityError, transaction

from common.logs import DiscreetFormatter
from social.models import Friendship


def formatted(message, error=None):
    details = {"msg": message, "exc_info": error and (type(error), error, error.__traceback__)}
    return DiscreetFormatter().format(logging.makeLogRecord(details))


def test_a_failing_row_is_not_logged(alice, bob):
    trust = 31_337
    with pytest.raises(IntegrityError) as failure, transaction.atomic():
        Friendship.objects.create(member=alice, friend=bob, trust=trust, passed_on=5)
    text = formatted("Failed", failure.value)
    assert "friendship_trust" in text
    assert "test_logs.py" in text
    assert str(trust) not in text


@pytest.mark.parametrize(
    ("address", "logged"),
    [
        ("/films/7/rate/", "/films/7/rate/"),
        ("/join/Zm9vYmFy-Zm9vYmFy_Zm9v/", "/join/…/"),
        ("/accounts/login/?next=%2Fjoin%2FZm9v", "/accounts/login/?…"),
    ],
)
def test_secret_links_are_not_logged(address, logged):
    assert formatted(f"Internal Server Error: {address}").endswith(f": {logged}")


def test_a_wrong_host_is_one_line_that_names_our_setting(db, client, caplog):
    client.get("/", headers={"Host": "elsewhere.example"})
    line = DiscreetFormatter().format(caplog.records[0])
    assert line.endswith("'elsewhere.example'. See FILMTRUST_URL.")
