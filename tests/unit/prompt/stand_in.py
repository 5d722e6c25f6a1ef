"""A stand-in for OpenAI and Anthropic on localhost. It judges by a rule, and keeps what it got."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(text, ending="stop"):
    message = {"role": "assistant", "content": text}
    choice = {"index": 0, "message": message, "finish_reason": ending}
    return {"id": "c", "object": "chat.completion", "model": "stand-in", "choices": [choice]}


def message(text, ending="end_turn"):
    return {
        **{"id": "m", "type": "message", "role": "assistant", "model": "stand-in"},
        "content": [{"type": "text", "text": text}],
        "stop_reason": ending,
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }


def prompt_in(request):
    """The one message of a request, which has no other and no system prompt."""
    (only,) = request["messages"]
    assert (only["role"], request.get("system")) == ("user", None)
    content = only["content"]
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def openai_results(requests, reply):
    return [
        {
            "id": "batch_req",
            "custom_id": line["custom_id"],
            "response": {"status_code": 200, "body": completion(reply(prompt_in(line["body"])))},
            "error": None,
        }
        for line in reversed(requests)
    ]


def anthropic_results(requests, reply):
    return [
        {
            "custom_id": line["custom_id"],
            "result": {"type": "succeeded", "message": message(reply(prompt_in(line["params"])))},
        }
        for line in reversed(requests)
    ]


class Provider:
    def __init__(self, judge):
        self.judge, self.prompts, self.batches, self.url = judge, [], 0, ""
        # The files of results, by their id: a batch's number, and for OpenAI's errors "e" too.
        self._results = {}
        # The requests that expire, by their id, and whether a new batch's answer gets lost.
        self.expiring, self.loses_answers = set(), False

    def reply(self, prompt):
        self.prompts.append(prompt)
        return self.judge(prompt)

    def answer(self, path, body):
        """The JSON for a path, or a list for JSON Lines."""
        if path == "/v1/chat/completions":
            text = self.reply(prompt_in(json.loads(body)))
            return completion(text, "length" if text.endswith("…") else "stop")
        if path == "/v1/messages":
            text = self.reply(prompt_in(json.loads(body)))
            return message(text, "max_tokens" if text.endswith("…") else "end_turn")
        if path == "/v1/files":
            lines = [line for line in body.splitlines() if line.startswith(b'{"custom_id"')]
            expired = {"response": None, "error": {"code": "batch_expired", "message": "Late."}}
            self._run(list(map(json.loads, lines)), openai_results, expired, "e")
        elif path == "/v1/messages/batches":
            expired = {"result": {"type": "expired"}}
            self._run(json.loads(body)["requests"], anthropic_results, expired, "")
        elif path.endswith("/content"):
            return self._results[path.split("/")[-2]]
        self.batches += path.endswith("/batches")
        number = last if (last := path.split("/")[-1]).isdigit() else str(self.batches)
        ended = {"processing_status": "ended", "results_url": f"{self.url}/{number}/content"}
        names = {"output_file_id": number, "error_file_id": f"{number}e"}
        files = {key: name if self._results.get(name) else None for key, name in names.items()}
        status = "expired" if files["error_file_id"] else "completed"
        return {"id": number, "status": status, **files, **ended}

    def _run(self, requests, results_of, expired, apart):
        late = [line for line in requests if line["custom_id"] in self.expiring]
        number = str(self.batches + 1)
        self._results[number] = results_of([r for r in requests if r not in late], self.reply)
        errors = self._results.setdefault(number + apart, [])
        errors += [{"custom_id": line["custom_id"], **expired} for line in late]


@contextmanager
def serving(judge):
    provider = Provider(judge)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            answer = provider.answer(self.path.partition("?")[0], body)
            if provider.loses_answers and self.path.endswith("/batches"):
                return
            text = "\n".join(map(json.dumps, answer if isinstance(answer, list) else [answer]))
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(text)))
            self.end_headers()
            self.wfile.write(text.encode())

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        provider.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield provider
        server.shutdown()
