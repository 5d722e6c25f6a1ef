"""A chat endpoint on localhost that answers as a test tells it to, and keeps what it got."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from unit.prompt.stand_in import completion, prompt_in

DROP = object()


class Refusal(NamedTuple):
    status: int
    message: str = "No."
    headers: dict = {}  # noqa: RUF012


class Server(ThreadingHTTPServer):
    """`answer(prompt)` gives a reply's text, a whole body, a Refusal, or DROP."""

    request_queue_size = 64
    block_on_close = False

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer, self.prompts, self.keys = answer, [], set()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(404, {})

    def do_POST(self):
        prompt = prompt_in(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.prompts.append(prompt)
        self.server.keys.add(self.headers["Authorization"])
        answer = self.server.answer(prompt)
        if isinstance(answer, Refusal):
            headers = {"retry-after-ms": "1", **answer.headers}
            self.send(answer.status, {"error": {"message": answer.message}}, headers)
        elif answer is not DROP:
            usage = {"prompt_tokens": len(prompt), "completion_tokens": 2}
            self.send(
                200, {"usage": usage, **completion(answer)} if isinstance(answer, str) else answer
            )

    def send(self, status, body, headers=None):
        data = json.dumps(body).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **(headers or {})}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def serving(answer):
    with Server(answer) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            # On a closed socket its thread would spin, and slow every later test.
            server.shutdown()
