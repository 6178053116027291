import pytest
from django.urls import NoReverseMatch, reverse

from common.reversing import url_for


@pytest.mark.parametrize(
    "call",
    [
        ("home",),
        ("film", 7),
        ("film", 918273645546372819),
        ("film-rdf", 7, "ttl"),
        ("member", "a.b-c_d"),
        ("member", "918273645546372819"),
        ("member-rdf", "alice", "jsonld"),
        ("night-vote", "a_token", 7),
    ],
)
def test_it_gives_what_reverse_gives(call):
    assert url_for(*call) == reverse(call[0], args=call[1:])


@pytest.mark.parametrize("name", ["", "a/b", "{0}", "a\n"])
def test_a_name_that_no_address_can_hold_is_refused(name):
    with pytest.raises(NoReverseMatch):
        url_for("member", name)
