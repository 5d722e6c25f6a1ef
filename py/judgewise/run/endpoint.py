"""An OpenAI-compatible chat endpoint. Only this file needs the extra `judgewise[run]`."""

import os
from typing import Any

import openai

from judgewise.base.errors import InputError
from judgewise.base.wording import quoted
from judgewise.read.tools.batch_results import openai_result
from judgewise.read.tools.export import mapping
from judgewise.run.replies import ModelReply
from judgewise.run.sending import UnansweredError

KEY = "OPENAI_API_KEY"

# The package waits as long as the server asks, or else longer each time.
_RETRIES = 5
_GREETING_SECONDS = 10
_WRONG_KEY = f"Set {KEY} to a key for that server."
_WAYS_OUT = {
    401: _WRONG_KEY,
    404: "Check --model, and --base-url, which most often ends in /v1.",
    405: "Check --base-url, which most often ends in /v1.",
}


class Endpoint:
    def __init__(self, base_url: str, model: str, seconds: float) -> None:
        self._model, self._key = model, os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY} holds a character that no key has. Copy the key again.")
        self._client = openai.OpenAI(
            base_url=base_url,
            # A server on this machine seldom needs a key, and the package always does.
            api_key=self._key or "none",
            timeout=seconds,
            max_retries=_RETRIES,
            # A redirect would take the rows to a place that the user did not name.
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )

    def greet(self) -> None:
        """Stop at once, with no row sent, if nothing answers at the address."""
        try:
            quick = self._client.with_options(max_retries=0, timeout=_GREETING_SECONDS)
            quick.models.with_raw_response.list()
        except openai.APIConnectionError as error:
            raise InputError(
                f"Nothing answers at {self._client.base_url.host}: {self._said(error)} Check "
                "--base-url, and that the server is running."
            ) from None
        except openai.APIStatusError:
            # Many servers, and many keys, do not list models.
            return

    def ask(self, message: str) -> ModelReply:
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self._model, messages=[{"role": "user", "content": message}]
            )
            body = mapping(response.http_response.json())
        except openai.APIStatusError as error:
            self._stop_if_hopeless(error)
            raise UnansweredError(f"Status {error.status_code}: {self._said(error)}") from None
        except openai.APIConnectionError as error:
            raise UnansweredError(self._said(error)) from None
        except ValueError:
            raise UnansweredError("The server's answer is no JSON.") from None
        text, failure, *_ = openai_result(body)
        usage = mapping(body.get("usage"))
        return ModelReply(
            self._without_key(text),
            self._without_key(failure) or ("" if text.strip() else "The reply is empty."),
            usage.get("prompt_tokens"),
            usage.get("completion_tokens"),
        )

    def _stop_if_hopeless(self, error: Any) -> None:
        way_out = _WAYS_OUT.get(error.status_code)
        if error.param == "model" or error.code == "model_not_found":
            way_out = "Check --model."
        elif error.code == "insufficient_quota":
            way_out = "Add credit to the key's account."
        elif error.response.is_redirect:
            moved = quoted(error.response.headers.get("location", ""), most=200)
            way_out = f"It points to {moved}. If you trust that place, name it with --base-url."
        if way_out:
            said = f"The server refused with status {error.status_code}: {self._said(error)}"
            raise InputError(f"{said} {way_out}")

    def _said(self, error: Any) -> str:
        """The cause in the server's own words, where it gave any."""
        body = getattr(error, "body", None)
        said = mapping(body).get("message") or body or str(error.__cause__ or "") or error.message
        return f"{quoted(self._without_key(str(said)).rstrip('.'), most=300)}."

    def _without_key(self, text: str) -> str:
        # Some servers repeat a key that they refuse. A short one is a stand-in, such as "x".
        return text.replace(self._key, "[your key]") if len(self._key) > 7 else text
