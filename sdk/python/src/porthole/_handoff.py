"""The rules by which `ask_human` waits."""

from ._errors import HandoffError, PortholeError
from ._generated.types import BrowserHandoffInfo

# Shorter than the 60 s after which most proxies give a silent request up.
POLL_MS = 25_000
RETRY_SECONDS = 1
_RETRIES = 5


def may_retry(error: PortholeError, failures: int) -> bool:
    """A person may be half-way through a login, so one dropped poll does not end the wait."""
    return error.kind in ("unreachable", "unavailable") and failures < _RETRIES


def require_done(handoff: BrowserHandoffInfo) -> BrowserHandoffInfo:
    if handoff["state"] != "done":
        raise HandoffError(handoff)
    return handoff
