"""A request as data, which the blocking and the asynchronous clients send alike."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar
from urllib.parse import quote

from ._errors import PortholeError

T = TypeVar("T")

_DEFAULT_TIMEOUT_MS = 30_000


class Body(NamedTuple):
    content: bytes
    media_type: str


@dataclass(frozen=True, repr=False)
class Call(Generic[T]):
    """A request whose answer is a `T`. It has no repr, since its fields may hold a password."""

    method: Literal["GET", "POST", "PUT", "DELETE"]
    path: str
    fields: Mapping[str, object] = field(default_factory=dict)
    answer: Literal["json", "bytes", "text"] = "json"
    body: Body | None = None
    """With a body of its own, a call's fields go in the query."""
    seconds: float | None = None
    """How long the server may work, where the fields do not say so in milliseconds."""

    def work_seconds(self) -> float:
        if self.seconds is not None:
            return self.seconds
        # `/command` has its route's fields in `args`.
        args = self.fields.get("args")
        fields = args if isinstance(args, Mapping) else self.fields
        spans = (fields.get("timeout") or _DEFAULT_TIMEOUT_MS, fields.get("wait"), fields.get("ms"))
        # The server refuses any other value, and says why.
        return sum(span for span in spans if isinstance(span, int | float) and span > 0) / 1000


def given(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def segment(name: str, value: str | int) -> str:
    """A value as one step of a path. A URL would drop an empty or dotted step, and so name another route."""
    if not isinstance(value, str | int) or value in ("", ".", ".."):
        raise PortholeError("invalid-request", 0, f"{value!r} is not a valid {name}.")
    return quote(str(value), safe="")


def file_body(content: bytes | str) -> Body:
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise TypeError(f"content must be bytes or str, not {type(content).__name__}. Read a file first.")
    return Body(content.encode() if isinstance(content, str) else bytes(content), "application/octet-stream")


def document_body(document: object) -> Body:
    """Text and bytes are a file's content, and go as they are."""
    if isinstance(document, str | bytes):
        return file_body(document)
    return Body(json.dumps(document, allow_nan=False, default=_plain).encode(), "application/json")


def _plain(value: object) -> dict[object, object]:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"A {type(value).__name__} cannot be sent as JSON. Pass dicts, lists, strings and numbers.")
