"""Several requests at a time, with every reply kept that has been paid for."""

import threading
from collections import deque
from collections.abc import Callable, Sequence

from judgewise.base.errors import InputError
from judgewise.run.replies import ModelReply
from judgewise.run.requests import Request

# Past this many in a row, the fault is the server's or the call's, and not a row's.
MOST_UNANSWERED = 20


class UnansweredError(Exception):
    """The server gave no reply to one request, even after retries."""


class Sending:
    def __init__(
        self,
        requests: Sequence[Request],
        ask: Callable[[str], ModelReply],
        keep: Callable[[Request, ModelReply], None],
    ) -> None:
        self._waiting, self._ask, self._keep = deque(requests), ask, keep
        self._changed = threading.Condition()
        self._working = self._unanswered = 0
        self._fault: Exception | None = None

    def start(self, jobs: int) -> None:
        self._working = jobs
        for _ in range(jobs):
            # A daemon, so that a second Ctrl-C need not wait for a server that hangs.
            threading.Thread(target=self._work, daemon=True).start()

    def stop(self) -> None:
        """Send nothing more. Replies that are on their way are still kept."""
        with self._changed:
            self._waiting.clear()

    def wait(self) -> None:
        with self._changed:
            # On Windows, Ctrl-C does not end a wait that has no limit.
            while self._working:
                self._changed.wait(0.5)
        if self._fault:
            raise self._fault

    def _work(self) -> None:
        try:
            while request := self._next():
                self._send(request)
        except Exception as error:
            self._fault = self._fault or error
            self.stop()
        finally:
            with self._changed:
                self._working -= 1
                self._changed.notify()

    def _next(self) -> Request | None:
        with self._changed:
            return self._waiting.popleft() if self._waiting else None

    def _send(self, request: Request) -> None:
        try:
            reply, answered = self._ask(request.message), True
        except UnansweredError as error:
            reply, answered = ModelReply(error=str(error)), False
        with self._changed:
            self._keep(request, reply)
            self._unanswered = 0 if answered else self._unanswered + 1
            if self._unanswered >= MOST_UNANSWERED and self._waiting:
                raise InputError(
                    f"Stopped after {MOST_UNANSWERED} requests in a row failed. The last: "
                    f"{reply.error} Mend that, and run the same command again to go on."
                )
