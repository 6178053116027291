"""Room for the deep calls that templates make.

CPython keeps its frames in blocks of 16 KB. A loop that runs at the edge of a block maps and unmaps
the next one at every call, which costs a page a tenth of its time or more. A frame too large for
such a block gets a far larger one, whose spare half then holds every call made from it.
It can go once the project needs Python 3.13, whose later patches keep the spare block.
"""

from django.http import HttpRequest, HttpResponseBase

from common.http import Handler

FRAME_SLOTS = 2**15


def roomy_stack_middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponseBase:
        return get_response(request)

    respond.__code__ = respond.__code__.replace(co_stacksize=FRAME_SLOTS)
    return respond
