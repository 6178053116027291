"""A site asked inside this process and timed in CPU seconds, which a busy machine changes little.

HTTP adds the same cost to a page and to the yardstick, so these ratios are higher than over HTTP.
"""

import os
import random
import time

from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.test import RequestFactory

from benchmarks.yardstick import set_up_django
from filmtrust.server.static import collect_static


class InProcess:
    def __init__(self, environment: dict[str, str], warm_up: int) -> None:
        os.environ.update(environment)
        set_up_django()
        call_command("migrate", verbosity=0)
        collect_static()
        self.application, self.warm_up = get_wsgi_application(), warm_up

    def stage(self, scene: str, visits: int) -> dict[str, list[list[str]]]:
        from benchmarks.staging import Stage

        return getattr(Stage(random.getrandbits(32), visits + self.warm_up), scene)()

    def seconds_for(self, session: str, path: str, headers: dict[str, str] | None = None) -> float:
        headers = {"Host": "localhost", **(headers or {"Cookie": f"sessionid={session}"})}
        request = RequestFactory().get(path, headers=headers)
        start = time.process_time()
        response = self.application(request.environ, lambda status, headers: None)
        b"".join(response)
        response.close()
        assert response.status_code == 200, f"{path}: {response.status_code}"
        return time.process_time() - start
