from django_tasks_db.models import DBTaskResult

from recommend.engine.evaluation.report import evaluate
from recommend.engine.synthetic import make_dataset
from recommend.evaluating import evaluation_task
from recommend.evaluation_chart import chart
from recommend.models import Evaluation
from social.friendships import set_trust
from tests import cast
from tests.browsing import PHONE, assert_accessible

URL = "/admin/evaluation/"


def test_is_for_administrators_only(alice):
    client = cast.signed_in(alice)
    assert client.get(URL).status_code == client.post(URL).status_code == 404


def test_runs_once_in_the_background(admin, alice, bob, jaws):
    set_trust(alice, bob, 9)
    cast.rate(alice, jaws, 4)
    cast.rate(bob, jaws, 2)
    cast.rate(admin, jaws, 1, only_me=True)
    client = cast.signed_in(admin)
    client.post(URL)
    assert "<progress" in client.post(URL, follow=True).text
    assert DBTaskResult.objects.count() == 1
    evaluation_task.call()
    page = client.get(URL).text
    assert "2 ratings" in page
    assert "<progress" not in page
    assert "Alice" not in page
    assert "∂r strongest" not in page  # It would be Alice's own recommended rating.


def test_no_row_rests_on_a_few_ratings(admin, alice, bob):
    set_trust(alice, bob, 9)
    for number, stars in enumerate([4] * 12 + [3.5] * 2 + [3] * 12 + [1]):
        film = cast.film(f"Film {number}")
        cast.rate(alice, film, stars)
        cast.rate(bob, film, 4)
    cast.signed_in(admin).post(URL)
    evaluation_task.call()
    steps = Evaluation.objects.get().report["leave_one_out"]["steps"]
    assert [step["count"] for step in steps] == [27, 15]
    assert [tick[0] for tick in chart(Evaluation.objects.get().report)["across"]] == ["0", "0.5"]


def test_a_failed_run_says_so_and_can_be_repeated(admin):
    client = cast.signed_in(admin)
    client.post(URL)
    DBTaskResult.objects.get().set_failed(RuntimeError())
    assert "stopped before it finished" in client.get(URL).text
    assert "<progress" in client.post(URL, follow=True).text


def test_the_report_replaces_the_progress_bar(open_page, admin):
    page = open_page(admin, viewport=PHONE)
    page.goto(URL)
    page.get_by_role("button", name="Run the evaluation").click()
    page.get_by_role("progressbar").wait_for()
    Evaluation.objects.update(report=evaluate(make_dataset(30)), task_id="")
    page.get_by_role("img", name="Line chart").wait_for()
    assert_accessible(page)


def test_it_opens_with_the_answer_and_can_be_downloaded(admin, alice):
    client, address = cast.signed_in(admin), f"{URL}report.json"
    assert client.get(address).url == URL
    Evaluation.objects.create(report=evaluate(make_dataset(30)))
    page = client.get(URL).text
    assert page.index("trust misses by") < page.index("own median by") < page.index("<table")
    assert client.get(address).json() == Evaluation.objects.get().report
    assert cast.signed_in(alice).get(address).status_code == 404
