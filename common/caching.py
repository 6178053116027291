"""A cache for functions of text whose results differ greatly in size."""

import sys
from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

Result = TypeVar("Result", bound=str)


class TextCache(Generic[Result]):
    """Like `lru_cache`, but bounded by the bytes that it holds and not by its number of entries."""

    def __init__(self, function: Callable[[str], Result], most_bytes: int) -> None:
        self.function, self.most_bytes, self.bytes = function, most_bytes, 0
        self._results: OrderedDict[str, Result] = OrderedDict()
        self._lock = Lock()

    def __call__(self, text: str) -> Result:
        with self._lock:
            if text in self._results:
                self._results.move_to_end(text)
                return self._results[text]
        result = self.function(text)
        with self._lock:
            if text not in self._results:
                self._results[text] = result
                self.bytes += _size(text, result)
            while self.bytes > self.most_bytes:
                self.bytes -= _size(*self._results.popitem(last=False))
        return result


def _size(*texts: str) -> int:
    # `getsizeof` would grow if a string were later encoded, so this counts four bytes a character.
    return sum(sys.getsizeof("") + 4 * len(text) for text in texts)
