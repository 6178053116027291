from clubs.membership import join_club
from clubs.models import Night
from clubs.nights.planning import plan_night
from clubs.nights.reminders import send_reminders
from clubs.nights.scoring import score_night
from tests.clubs.helpers import fresh
from tests.racing import count_winners


def test_two_taps_and_two_workers_at_once_do_each_thing_once(transactional_db, watched, bob, chuck):
    def act(number):
        score_night(fresh(bob), Night.objects.get(pk=watched.pk), number)
        send_reminders()

    assert count_winners(act, [2, 4, 6]) == 3
    assert bob.viewings.count() == chuck.events.filter(kind="night_time_to_score").count() == 1


def test_whoever_joins_while_a_night_is_planned_is_invited(transactional_db, club, alice, admin):
    writes = [lambda: plan_night(alice, "Friday", club=club), lambda: join_club(admin, club)]
    assert count_winners(lambda write: write(), writes) == 2
    assert admin.night_places.count() == 1
