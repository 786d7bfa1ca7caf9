"""The answers of the gateway's own routes, which the agent's OpenAPI document does not describe."""

from typing import Any, Literal

from typing_extensions import NotRequired, TypedDict

from ._generated.types import BrowserLaneInfo


class GatewaySessionInfo(TypedDict):
    name: str
    namespace: str
    createdAt: str
    expiresAt: NotRequired[str]
    phase: Literal["Pending", "Ready", "Suspended", "Expired", "Failed"]
    reason: NotRequired[str]
    """Of the condition `Ready`, as is the message."""
    message: NotRequired[str]
    humanNeeded: bool
    instruction: NotRequired[str]
    """What the person is asked to do."""
    endpoints: NotRequired[dict[str, str]]
    """Without credentials."""
    spec: dict[str, Any]


class GatewaySessionAccess(GatewaySessionInfo, total=False):
    """A session, with tokens of the caller's own if it may connect. The URLs of CDP and of the view hold theirs."""

    token: str
    apiUrl: str
    cdpUrl: str
    viewUrl: str
    agentToken: str
    mcpUrl: str
    tokenId: str
    tokenExpiresAt: str


class GatewaySessionList(TypedDict):
    sessions: list[GatewaySessionInfo]


class GatewayOverviewRow(TypedDict):
    session: GatewaySessionInfo
    mayConnect: bool
    mayWatch: bool
    mayDelete: bool
    lanes: NotRequired[list[BrowserLaneInfo]]
    """Only for a caller who may watch, and when the session's browser has answered."""


class GatewayOverviewResponse(TypedDict):
    user: str
    mayList: bool
    """False when the caller has no role in any namespace that has sessions."""
    rows: list[GatewayOverviewRow]
    """At most 100: those that need a person, then the newest, with suspended and expired sessions last."""
    total: int


class ArchiveNamespaces(TypedDict):
    namespaces: list[str]


class ArchivedSession(TypedDict):
    uid: str
    name: str
    createdAt: str


class ArchivePage(TypedDict):
    sessions: list[ArchivedSession]
    """The newest first."""
    next: NotRequired[str]
    """As `after`, it lists older ones."""


class ArchivedFile(TypedDict):
    name: str
    lane: str
    seq: int
    """That of the download's entry in the timeline."""
    sizeBytes: int


class ArchivedRecording(TypedDict):
    id: str
    sizeBytes: int


class ArchiveContents(ArchivedSession):
    files: list[ArchivedFile]
    recordings: list[ArchivedRecording]
