"""Run inside a site: members who make every kind of write at once, through its server."""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from django.core.exceptions import ObjectDoesNotExist, ValidationError

from accounts.administration import set_role
from accounts.models import Member
from benchmarks.faults.writes import FORMS, JOINING, LEAVING, MODERATION, Choices
from benchmarks.staging import session_for
from connect.tokens import create_token
from tests.serving import post, upload

CLIENTS = 12
MODERATORS = 2
PAGES = """
/ /notifications/ /for-you/ /nights/ /members/ /network/ /welcome/ /films/?q=w
/films/{film}/ /films/{film}/similar/ /films/{film}/film.rdf /members/{other}/
/members/{other}/diary/ /members/{other}/films/ /members/{other}/reviews/ /members/{other}/lists/
/members/{other}/stats/ /members/{other}/foaf.ttl /members/{other}/feed.atom /reviews/{review}/
/lists/{my_list}/ /imports/{my_import}/ /nights/{my_night}/ /clubs/{my_club}/
/clubs/{my_club}/record/ /clubs/{my_club}/year/
""".split()  # noqa: SIM905

Outcome = tuple[str, bool]  # A kind of write, and whether it was accepted.


def mix(url: str, names: list[str], films: list[int], seconds: int) -> str:
    """The named members act, and some of them leave. Fails at an answer of 500."""
    moderators, present, waiting = names[:MODERATORS], names[:CLIENTS], names[CLIENTS:]
    for member in Member.objects.filter(username__in=moderators):
        set_role(member, Member.Role.ADMINISTRATOR)
    deadline = time.monotonic() + seconds

    def take_part(seat: int) -> list[Outcome]:
        outcomes, actor = [], Actor(url, present[seat], present, films)
        while time.monotonic() < deadline:
            # Shuffled rounds, so that even a short run tries each kind.
            kinds = [*FORMS, *(MODERATION * 4 if seat < MODERATORS else [JOINING])]
            for kind in random.sample(kinds, len(kinds)):
                if time.monotonic() < deadline:
                    outcomes.append((kind, actor.write(kind)))
            if seat >= MODERATORS and waiting and random.random() < 0.3:
                outcomes.append((LEAVING, actor.write(LEAVING)))
                present[seat] = waiting.pop()
                actor = Actor(url, present[seat], present, films)
        return outcomes

    with ThreadPoolExecutor(CLIENTS) as pool:
        outcomes = [each for some in pool.map(take_part, range(CLIENTS)) for each in some]
    accepted = Counter(kind for kind, is_accepted in outcomes if is_accepted)
    never = [kind for kind in (*FORMS, *MODERATION, JOINING, LEAVING) if kind not in accepted]
    return (
        f"{accepted.total():,} more writes of {len(accepted)} kinds, with "
        f"{accepted[MODERATION[0]]} merges and {accepted[LEAVING]} deleted accounts"
        + "".join(f"\n  never accepted: {kind}" for kind in never)
    )


class Actor:
    def __init__(self, url: str, name: str, others: list[str], films: list[int]) -> None:
        self.me, self.others, self.films = Member.objects.get(username=name), others, films
        self.client = httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False)
        self.session = self.token = ""

    def write(self, kind: str) -> bool:
        choices = Choices(self.me, self.others, self.films)
        try:
            self._sign_in(as_visitor=kind == JOINING)
            words = [word.format_map(choices) for word in kind.split()]
        except (ObjectDoesNotExist, ValidationError):  # Nothing to act on, or suspended.
            return False
        response = self._send(*words)
        if response.status_code == 401 or "/login/" in response.headers.get("Location", ""):
            self.session = ""
            return False
        if random.random() < 0.3 and "Location" in response.headers:
            _require_no_error(self.client.get(response.headers["Location"]))
        with suppress(ObjectDoesNotExist):
            _require_no_error(self.client.get(random.choice(PAGES).format_map(choices)))
        return response.status_code < 400 and (response.status_code != 200 or _answers_200(kind))

    def _sign_in(self, *, as_visitor: bool) -> None:
        """Again after a suspension, which ends sessions and tokens."""
        if not self.session:
            self.me.refresh_from_db()
            self.token = create_token(self.me, "Crowd", can_write=True)
            self.session = session_for(self.me)
        session = {} if as_visitor else {"sessionid": self.session}
        self.client.cookies = {"csrftoken": "c" * 32, **session}

    def _send(self, *words: str) -> httpx.Response:
        method, path, *pairs = words if words[0].isupper() else ("", *words)
        fields = dict(pair.split("=", 1) for pair in pairs)
        if method:
            numbers = {name: json.loads(value) for name, value in fields.items()}
            headers = {"Authorization": f"Bearer {self.token}"}
            response = self.client.request(method, path, json=numbers or None, headers=headers)
        elif "file" in fields:
            response = upload(self.client, path, fields["file"].encode())
        else:
            response = post(self.client, path, **fields)
        return _require_no_error(response)


def _answers_200(kind: str) -> bool:
    """Any other form that answers 200 has been shown again."""
    return kind.startswith(("PUT", "POST", "/export/"))


def _require_no_error(response: httpx.Response) -> httpx.Response:
    assert response.status_code < 500, f"{response.request.method} {response.url}: {response}"
    return response
