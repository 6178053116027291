import random

import pytest
from django.core.exceptions import ValidationError

from movies import lists
from movies.models import FilmList
from tests import cast


def test_any_changes_give_the_order_that_a_python_list_would(alice):
    film_list, expected, draw = lists.create_list(alice, "Best"), [], random.Random(1)
    for step in range(120):
        if len(expected) < 2 or draw.random() < 0.25:
            expected.append(lists.add_to_list(film_list, cast.film(f"Film {step}")))
        else:
            item = expected.pop(draw.randrange(len(expected)))
            if draw.random() < 0.2:
                lists.remove_from_list(item)
            else:
                number = draw.randint(1, len(expected) + 3)
                lists.edit_item(item, number=number)
                expected.insert(number - 1, item)
                assert lists.number_of(item) == expected.index(item) + 1
        assert list(lists.in_order(film_list)) == expected


def test_a_double_submit_makes_one_list(alice):
    first, again, other = (lists.create_list(alice, "Best", key=key) for key in "aab")
    assert first == again != other


def test_limits_are_stated(alice, jaws, monkeypatch):
    monkeypatch.setattr(lists, "MAX_LISTS", 1)
    monkeypatch.setattr(lists, "MAX_FILMS", 1)
    film_list = lists.create_list(alice, "Best")
    lists.add_to_list(film_list, jaws)
    with pytest.raises(ValidationError, match="up to 1 lists"):
        lists.create_list(alice, "Worst")
    with pytest.raises(ValidationError, match="up to 1 films"):
        lists.add_to_list(film_list, cast.film("Alien"))


def test_a_deleted_list_takes_no_more_changes(alice, jaws):
    film_list = lists.create_list(alice, "Best")
    lists.delete_list(FilmList.objects.get())
    with pytest.raises(ValidationError, match="deleted"):
        lists.add_to_list(film_list, jaws)
    with pytest.raises(ValidationError, match="deleted"):
        lists.edit_list(film_list, "Back", "", only_me=False)
