"""A base URL and a bearer token, and the way of a call to them and back."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import cast
from urllib.parse import quote, urlencode

import httpx

from ._call import Call, T, document_body, given
from ._errors import PortholeError, error_of

_CONNECT_SECONDS = 10
# The server's own error says more than a timeout here could, and the gateway may take 60 s to wake a session.
_MARGIN_SECONDS = 75


def _is_base_url(text: str) -> bool:
    try:
        url = httpx.URL(text)
    except (httpx.InvalidURL, TypeError):
        return False
    return url.scheme in ("http", "https") and bool(url.host) and not url.userinfo and not re.search(r"[?#\s]", text)


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_as_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def query_of(fields: Mapping[str, object]) -> str:
    return urlencode({name: _as_text(value) for name, value in given(fields).items()}, quote_via=quote)


class Endpoint:
    def __init__(self, base_url: str, token: str, profile: str | None = None) -> None:
        # Neither message quotes its value, which may hold a credential.
        if not _is_base_url(base_url):
            raise ValueError("base_url must be an http or https URL, with no user, password, query or fragment.")
        # A token from a file or a command ends with a newline.
        if not isinstance(token, str) or not re.fullmatch(r"[!-~]+", token.strip()):
            raise ValueError("token must be printable ASCII, and not empty.")
        self.base_url = base_url.rstrip("/")
        self.token = token.strip()
        self.profile = profile

    def url(self, path: str, fields: Mapping[str, object]) -> str:
        query = query_of({"profile": self.profile, **fields})
        return self.base_url + path + (query and f"?{query}")

    def socket_url(self, path: str, fields: Mapping[str, object]) -> str:
        return "ws" + self.url(path, {"token": self.token, **fields})[len("http") :]

    def send(self, http: httpx.Client, call: Call[T]) -> T:
        with self._reaching():
            response = http.send(self._request(http, call), follow_redirects=False)
        return self._answer(call, response)

    async def send_async(self, http: httpx.AsyncClient, call: Call[T]) -> T:
        with self._reaching():
            response = await http.send(self._request(http, call), follow_redirects=False)
        return self._answer(call, response)

    def _request(self, http: httpx.Client | httpx.AsyncClient, call: Call[T]) -> httpx.Request:
        body, query = call.body, call.fields
        if body is None and call.method in ("POST", "PUT"):
            body, query = document_body(given(call.fields)), {}
        return http.build_request(
            call.method,
            self.url(call.path, query),
            content=body.content if body else None,
            headers={"Authorization": f"Bearer {self.token}", **({"Content-Type": body.media_type} if body else {})},
            timeout=httpx.Timeout(call.work_seconds() + _MARGIN_SECONDS, connect=_CONNECT_SECONDS),
        )

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except httpx.RequestError as cause:
            reason = str(cause) or type(cause).__name__
            raise PortholeError("unreachable", 0, f"{self.base_url} did not answer: {reason}") from cause

    def _answer(self, call: Call[T], response: httpx.Response) -> T:
        if not response.is_success:
            raise error_of(response)
        if call.answer != "json":
            return cast(T, response.content if call.answer == "bytes" else response.text)
        try:
            return cast(T, response.json())
        except ValueError as cause:
            detail = f"{self.base_url} answered, but not as Porthole does."
            raise PortholeError("unavailable", response.status_code, detail) from cause
