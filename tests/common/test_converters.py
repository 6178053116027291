import pytest

from tests import cast


@pytest.mark.parametrize(("pk", "status"), [(10**18 + 1, 200), (2**63, 404), (10**30, 404)])
def test_ids_after_a_data_sets_largest_have_addresses_and_impossible_ones_do_not(alice, pk, status):
    cast.film("The Last Film", pk=10**18 + 1)
    assert cast.signed_in(alice).get(f"/films/{pk}/").status_code == status
