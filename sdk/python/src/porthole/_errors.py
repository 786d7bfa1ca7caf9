"""What a call raises, and how an answer becomes that."""

from contextlib import suppress
from typing import Literal, TypeAlias, cast

import httpx

from ._generated.types import AgentProblemKind, BrowserHandoffInfo

ProblemKind: TypeAlias = AgentProblemKind | Literal["suspended", "expired", "no-capacity", "unreachable"]
"""The last part of a problem's `type`. `unreachable` is the SDK's own, for a request that got no whole answer."""

_PROBLEM_PREFIX = "tag:sandboxagent.dev,2025:browser/"


class PortholeError(Exception):
    """A request that failed."""

    def __init__(self, kind: ProblemKind, status: int, detail: str, retry_after: int | None = None) -> None:
        # With all its arguments, an exception can be pickled, and so leave a worker process.
        super().__init__(kind, status, detail, retry_after)
        self.kind: ProblemKind = kind
        self.status = status
        """The HTTP status, or 0 where there was no answer."""
        self.detail = detail
        """What went wrong, and what to do."""
        self.retry_after = retry_after
        """The seconds of the answer's `Retry-After`, if it has one."""

    def __str__(self) -> str:
        return f"{self.kind}: {self.detail}"


class NoCapacityError(PortholeError):
    """There was no room for another session within `wait`. Try again after `retry_after` seconds."""


class HandoffError(Exception):
    """A hand-off that was declined, cancelled or left to expire."""

    def __init__(self, handoff: BrowserHandoffInfo) -> None:
        # The link may hold a token, and an exception's arguments are in its repr.
        self.handoff = handoff.copy()
        self.handoff.pop("viewUrl", None)
        super().__init__(self.handoff)

    def __str__(self) -> str:
        note = self.handoff.get("note")
        return f"The hand-off ended as {self.handoff['state']}" + (f": {note}" if note else ".")


def error_of(response: httpx.Response) -> PortholeError:
    status = response.status_code
    seconds = response.headers.get("Retry-After", "")
    retry_after = int(seconds) if seconds.isdecimal() else None
    body = None
    with suppress(ValueError):
        body = response.json()
    match body:
        # `/command` wraps its problem.
        case {"type": str(uri), "detail": str(detail)} | {"error": {"type": str(uri), "detail": str(detail)}} if (
            uri.startswith(_PROBLEM_PREFIX)
        ):
            kind = cast(ProblemKind, uri.removeprefix(_PROBLEM_PREFIX))
            return (NoCapacityError if kind == "no-capacity" else PortholeError)(kind, status, detail, retry_after)
    detail = f"Something between here and Porthole answered with status {status}."
    return PortholeError("unavailable", status, detail, retry_after)
