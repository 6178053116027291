"""Downloads MovieLens from GroupLens, who publish it."""

import time
from collections.abc import Callable
from typing import BinaryIO

import httpx

from movies.catalogue.sources.service import Fault, Service


class GroupLens(Service):
    name = "GroupLens"
    address = "https://files.grouplens.org/datasets/movielens/ml-32m.zip"
    # The file has about 240 MB.
    most_bytes = 1_000_000_000
    longest_seconds: float = 2 * 3600
    background_timeout = 60

    def __init__(self) -> None:
        super().__init__({"Accept-Encoding": "identity"}, {}, for_member=False)

    def download(self, file: BinaryIO, progress: Callable[[float], None]) -> None:
        """Tells `progress` the share that has come, or 0 if the size is not given."""
        deadline = time.monotonic() + self.longest_seconds
        with (
            self._resting_after_failure(),
            self._client.stream("GET", self.address, timeout=self.background_timeout) as response,
        ):
            self._require_success(response)
            size = int(response.headers.get("Content-Length", 0))
            for chunk in response.iter_raw():
                if max(size, response.num_bytes_downloaded) > self.most_bytes:
                    raise self._rest(Fault.TOO_LARGE)
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("The deadline passed.")
                file.write(chunk)
                progress(response.num_bytes_downloaded / size if size else 0)
