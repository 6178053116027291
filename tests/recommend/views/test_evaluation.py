from django_tasks_db.models import DBTaskResult

from recommend.engine.evaluation.report import evaluate
from recommend.engine.synthetic import make_dataset
from recommend.evaluating import evaluation_task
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
