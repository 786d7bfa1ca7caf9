# `npm run docs` generates this file from the agent's OpenAPI document. Do not edit it.

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from typing_extensions import NotRequired, TypedDict

AgentProblemKind: TypeAlias = Literal["not-active", "already-active", "install-required", "start-failed", "cdp-error", "timeout", "not-found", "invalid-selector", "invalid-request", "unauthorized", "forbidden", "too-large", "stale-ref", "not-actionable", "dialog-open", "script-error", "navigation-failed", "egress-denied", "human-in-control", "unavailable", "internal"]


class BrowserActionResponse(TypedDict):
    ok: bool
    navigated: NotRequired["BrowserDestination"]
    """Where the tab went, if it navigated. Refs of the old page are stale."""
    dialog: NotRequired["BrowserDialog"]
    """A dialog that opened. Answer it with the dialog operation."""
    openedTab: NotRequired["BrowserOpenedTab"]
    """A tab that opened. It is now the lane's current tab."""
    download: NotRequired["BrowserStartedDownload"]
    """A download that began, or the file of a PDF that the tab now shows."""
    fileChooser: NotRequired[bool]
    """True when the page asked for a file. Give it with the upload operation, which then needs no element."""
    closedTab: NotRequired[bool]
    """True when the tab closed itself."""
    invalid: NotRequired["list[BrowserInvalidField]"]
    """The fields for which the browser's validation did not let a form be sent."""
    note: NotRequired[str]
    """What else the page asked for and did not get, such as a link for another program."""
    changes: NotRequired[str]
    """With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot."""


class BrowserBatchError(TypedDict):
    step: int
    """The index of the step that failed or was not run, from 0."""
    type: str
    title: str
    status: int
    detail: str


class BrowserBatchResponse(TypedDict):
    ok: bool
    """Whether every step was done."""
    results: list[Any]
    """The answer of each step that was done, as its route gives it."""
    error: NotRequired["BrowserBatchError"]
    changes: NotRequired[str]
    """With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot."""


BrowserBatchStep: TypeAlias = Mapping[str, Any]


class BrowserClickResponse(TypedDict):
    ok: bool
    checked: NotRequired[bool]
    """The state of a checkbox, radio button or switch afterwards."""
    navigated: NotRequired["BrowserDestination"]
    """Where the tab went, if it navigated. Refs of the old page are stale."""
    dialog: NotRequired["BrowserDialog"]
    """A dialog that opened. Answer it with the dialog operation."""
    openedTab: NotRequired["BrowserOpenedTab"]
    """A tab that opened. It is now the lane's current tab."""
    download: NotRequired["BrowserStartedDownload"]
    """A download that began, or the file of a PDF that the tab now shows."""
    fileChooser: NotRequired[bool]
    """True when the page asked for a file. Give it with the upload operation, which then needs no element."""
    closedTab: NotRequired[bool]
    """True when the tab closed itself."""
    invalid: NotRequired["list[BrowserInvalidField]"]
    """The fields for which the browser's validation did not let a form be sent."""
    note: NotRequired[str]
    """What else the page asked for and did not get, such as a link for another program."""
    changes: NotRequired[str]
    """With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot."""


class BrowserCommandResponse(TypedDict):
    ok: bool
    data: NotRequired[Any]
    """The route's answer. An image or a PDF is {mimeType, sizeBytes, base64}."""
    error: NotRequired["Problem"]


class BrowserComputerResponse(TypedDict):
    screenshot: str
    """The tab afterwards, as a PNG in base64. One pixel is one coordinate, except after a zoom."""
    url: str
    output: NotRequired[str]
    """Text for the model: the pointer's position, an open dialog, or what else the picture does not show."""


class BrowserConsoleMessage(TypedDict):
    level: Literal["debug", "log", "info", "warning", "error"]
    text: str
    url: NotRequired[str]
    """The script or resource that it is about."""
    line: NotRequired[int]
    """Counted from 1."""
    timestamp: str
    tabId: str


class BrowserConsoleResponse(TypedDict):
    messages: "list[BrowserConsoleMessage]"
    """Oldest first."""


class BrowserContentResponse(TypedDict):
    html: str
    url: str
    title: str


class BrowserContextInfo(TypedDict):
    id: str
    """What POST /start takes as contextId."""
    name: str
    createdAt: str
    sizeBytes: int


class BrowserContextListResponse(TypedDict):
    contexts: "list[BrowserContextInfo]"


class BrowserCookie(TypedDict):
    name: str
    value: str
    domain: str
    """With a leading dot when subdomains get it too."""
    path: str
    expires: float
    """Seconds since 1970, or -1 for a session cookie."""
    httpOnly: bool
    secure: bool
    sameSite: Literal["Strict", "Lax", "None"]
    partitionKey: NotRequired[str]
    """The top-level site of a partitioned cookie."""


class BrowserCookieInput(TypedDict):
    name: str
    value: str
    url: NotRequired[str]
    """A page that the cookie is for, in place of domain."""
    domain: NotRequired[str]
    """Start it with a dot to include subdomains."""
    path: NotRequired[str]
    """Default: /."""
    expires: NotRequired[float]
    """Seconds since 1970. Without it, or with -1, it is a session cookie."""
    httpOnly: NotRequired[bool]
    secure: NotRequired[bool]
    sameSite: NotRequired[Literal["Strict", "Lax", "None"]]
    partitionKey: NotRequired[str]
    """The top-level site of a partitioned cookie."""
    hasCrossSiteAncestor: NotRequired[bool]
    """False for a partitioned cookie that the top-level site set for itself. Default: true."""


class BrowserCookiesResponse(TypedDict):
    cookies: "list[BrowserCookie]"


class BrowserCrawlPage(TypedDict):
    url: str
    """Where the page is, after redirects."""
    title: str
    content: str
    links: list[str]
    """The absolute URLs that it links to, followed or not."""
    status: int
    """The HTTP status."""
    depth: int
    """How many links it is from the start."""


class BrowserCrawlResponse(TypedDict):
    pages: "list[BrowserCrawlPage]"
    totalPages: int
    truncated: bool
    """Whether maxPages, the timeout or the size limit ended the crawl with links still to follow."""
    skipped: "list[BrowserCrawlSkip]"
    """The links that were followed and gave no page."""


class BrowserCrawlSkip(TypedDict):
    url: str
    reason: str


class BrowserCredentialInfo(TypedDict):
    name: str
    origins: list[str]
    """Where it may be used."""
    username: NotRequired[str]
    has: list[str]
    """Which of password, totp and passkey it has."""


class BrowserCredentialListResponse(TypedDict):
    credentials: "list[BrowserCredentialInfo]"


class BrowserDestination(TypedDict):
    url: str
    title: str
    error: NotRequired[str]
    """The network error, when the page could not be opened."""


class BrowserDialog(TypedDict):
    type: str
    """alert, confirm, prompt, beforeunload, or auth for HTTP authentication."""
    message: str
    defaultText: NotRequired[str]
    """A prompt's suggested answer."""


class BrowserDialogResponse(TypedDict):
    ok: bool
    dialog: NotRequired["BrowserDialog"]
    """The next dialog, if the page opened one."""
    changes: NotRequired[str]
    """With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot."""


class BrowserDownloadUnderWay(TypedDict):
    name: str
    lane: str
    receivedBytes: int


class BrowserDragResponse(TypedDict):
    ok: bool
    moved: NotRequired[bool]
    """False when the page took the drag, and nothing in it has moved or changed."""
    navigated: NotRequired["BrowserDestination"]
    """Where the tab went, if it navigated. Refs of the old page are stale."""
    dialog: NotRequired["BrowserDialog"]
    """A dialog that opened. Answer it with the dialog operation."""
    openedTab: NotRequired["BrowserOpenedTab"]
    """A tab that opened. It is now the lane's current tab."""
    download: NotRequired["BrowserStartedDownload"]
    """A download that began, or the file of a PDF that the tab now shows."""
    fileChooser: NotRequired[bool]
    """True when the page asked for a file. Give it with the upload operation, which then needs no element."""
    closedTab: NotRequired[bool]
    """True when the tab closed itself."""
    invalid: NotRequired["list[BrowserInvalidField]"]
    """The fields for which the browser's validation did not let a form be sent."""
    note: NotRequired[str]
    """What else the page asked for and did not get, such as a link for another program."""
    changes: NotRequired[str]
    """With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot."""


class BrowserExecuteResponse(TypedDict):
    result: Any
    """The value as JSON. One that JSON cannot hold, such as NaN or an element, is described in a string."""
    type: str
    """JavaScript's typeof of the value."""


class BrowserFileInfo(TypedDict):
    name: str
    path: str
    """Where the file is on the browser's machine."""
    sizeBytes: int
    lane: str


class BrowserFileTextResponse(TypedDict):
    text: str
    truncated: bool
    nextOffset: NotRequired[int]
    """The offset that gives what follows."""


class BrowserFilesResponse(TypedDict):
    files: "list[BrowserFileInfo]"
    downloading: NotRequired["list[BrowserDownloadUnderWay]"]
    """Downloads that have not finished, if there are any."""


class BrowserHandoffInfo(TypedDict):
    id: str
    state: Literal["pending", "done", "declined", "cancelled", "expired"]
    lane: str
    instruction: str
    createdAt: str
    expiresAt: str
    note: NotRequired[str]
    """What the person wrote."""
    viewUrl: NotRequired[str]
    """The lane's live view, while the hand-off is pending. Only for scope full, and never over MCP, does it carry a token, which dies with the hand-off."""


class BrowserHandoffListResponse(TypedDict):
    handoffs: "list[BrowserHandoffInfo]"
    """Oldest first."""


class BrowserHarResponse(TypedDict):
    log: Any
    """As HAR 1.2 defines it."""


class BrowserInvalidField(TypedDict):
    ref: str
    name: str
    message: str
    """The browser's own message."""


class BrowserLaneInfo(TypedDict):
    name: str
    url: str
    """Of its current tab; empty when it has none, and for an agent token while a person has the lane."""
    title: str
    lastUsedAt: str
    humanNeeded: bool
    """Whether a hand-off in this lane is waiting for a person."""


class BrowserLaneListResponse(TypedDict):
    lanes: "list[BrowserLaneInfo]"


class BrowserLentLogins(TypedDict):
    storageState: "BrowserStorageState"
    leftOut: list[str]
    """What could not be copied, such as a key that cannot be exported."""


class BrowserLink(TypedDict):
    href: str
    """An absolute URL."""
    text: str
    """What the link says, or else its label."""


class BrowserLinksResponse(TypedDict):
    links: "list[BrowserLink]"
    url: str


class BrowserMarkdownResponse(TypedDict):
    markdown: str
    url: str
    title: str
    truncated: bool
    nextOffset: NotRequired[int]
    """The offset that gives what follows."""


class BrowserNavigateResponse(TypedDict):
    url: str
    title: str
    status: int | None
    """The HTTP status; null where there was no HTTP answer."""
    outcome: Literal["loaded", "same-document", "download", "no-content", "dialog"]
    dialog: NotRequired["BrowserDialog"]
    """The dialog that is holding the navigation up."""
    download: NotRequired[str]
    """The name of the file that is being downloaded, or of the PDF that the tab shows."""
    changes: NotRequired[str]
    """With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot."""


class BrowserNetworkRequest(TypedDict):
    url: str
    method: str
    status: int | None
    """Null until the server has answered."""
    mimeType: str | None
    responseSize: int | None
    """Bytes received, with the headers. Null until the request has ended."""
    duration: int | None
    """Milliseconds. Null until the request has ended."""
    timestamp: str
    error: NotRequired[str]
    """Why it failed, such as net::ERR_CONNECTION_REFUSED, or egress-denied with the rule."""
    tabId: str


class BrowserNetworkResponse(TypedDict):
    requests: "list[BrowserNetworkRequest]"
    """Oldest first."""


class BrowserOk(TypedDict):
    ok: bool


class BrowserOpenedTab(TypedDict):
    id: str
    url: str
    title: str


class BrowserPageInfo(TypedDict):
    url: str
    title: str
    navigated: bool
    """False when the tab stayed where it was, as at either end of its history."""
    dialog: NotRequired["BrowserDialog"]
    """The dialog that is holding the navigation up."""
    changes: NotRequired[str]
    """With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot."""


class BrowserPasskey(TypedDict):
    id: str
    rpId: str
    userHandle: str
    privateKey: str
    publicKey: NotRequired[str]
    signCount: int


class BrowserPoint(TypedDict):
    x: float
    y: float


class BrowserProcessInfo(TypedDict):
    name: str
    pid: int
    running: bool


class BrowserProfileInfo(TypedDict):
    name: str
    email: NotRequired[str]
    """Of the account that is signed in to Chrome."""
    state: Literal["connected", "stopped", "away"]
    """'stopped' after the person has pressed Stop, and 'away' while Chrome is closed."""


class BrowserProfileListResponse(TypedDict):
    profiles: "list[BrowserProfileInfo]"


class BrowserRecordingInfo(TypedDict):
    id: str
    state: Literal["recording", "paused", "finished", "interrupted"]
    lane: NotRequired[str]
    """The lane whose current tab it shows."""
    reason: NotRequired[str]
    """Why it ended, unless it was asked to stop."""
    startedAt: str
    fps: int
    width: int
    """In device pixels."""
    height: int
    durationMs: int
    """The video's length, which leaves out its pauses."""
    sizeBytes: int


class BrowserRecordingsResponse(TypedDict):
    recordings: "list[BrowserRecordingInfo]"


class BrowserResolution(TypedDict):
    width: int
    height: int
    dpi: int


class BrowserScrapeResponse(TypedDict):
    data: dict[str, list[str]]
    """For each name, the text of every match."""
    url: str
    title: str


class BrowserScrollResponse(TypedDict):
    ok: bool
    x: NotRequired[int]
    """Pixels that the box is scrolled to the right. Absent for a widget that scrolls by itself."""
    y: NotRequired[int]
    """Pixels that the box is scrolled down."""
    atEnd: bool
    """Whether it can go no further that way."""
    navigated: NotRequired["BrowserDestination"]
    """Where the tab went, if it navigated. Refs of the old page are stale."""
    dialog: NotRequired["BrowserDialog"]
    """A dialog that opened. Answer it with the dialog operation."""
    openedTab: NotRequired["BrowserOpenedTab"]
    """A tab that opened. It is now the lane's current tab."""
    download: NotRequired["BrowserStartedDownload"]
    """A download that began, or the file of a PDF that the tab now shows."""
    fileChooser: NotRequired[bool]
    """True when the page asked for a file. Give it with the upload operation, which then needs no element."""
    closedTab: NotRequired[bool]
    """True when the tab closed itself."""
    invalid: NotRequired["list[BrowserInvalidField]"]
    """The fields for which the browser's validation did not let a form be sent."""
    note: NotRequired[str]
    """What else the page asked for and did not get, such as a link for another program."""
    changes: NotRequired[str]
    """With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot."""


class BrowserSelectResponse(TypedDict):
    ok: bool
    values: NotRequired[list[str]]
    """What is selected now. Absent where a list that the page draws does not say."""
    navigated: NotRequired["BrowserDestination"]
    """Where the tab went, if it navigated. Refs of the old page are stale."""
    dialog: NotRequired["BrowserDialog"]
    """A dialog that opened. Answer it with the dialog operation."""
    openedTab: NotRequired["BrowserOpenedTab"]
    """A tab that opened. It is now the lane's current tab."""
    download: NotRequired["BrowserStartedDownload"]
    """A download that began, or the file of a PDF that the tab now shows."""
    fileChooser: NotRequired[bool]
    """True when the page asked for a file. Give it with the upload operation, which then needs no element."""
    closedTab: NotRequired[bool]
    """True when the tab closed itself."""
    invalid: NotRequired["list[BrowserInvalidField]"]
    """The fields for which the browser's validation did not let a form be sent."""
    note: NotRequired[str]
    """What else the page asked for and did not get, such as a link for another program."""
    changes: NotRequired[str]
    """With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot."""


class BrowserSignInResponse(TypedDict):
    outcome: Literal["signed-in", "rejected", "needs-person", "no-form"]
    url: str
    """Where the sign-in ended."""
    detail: str
    """The site's own message, or what the judgement rests on."""


class BrowserSnapshotResponse(TypedDict):
    snapshot: str
    url: str
    title: str
    note: NotRequired[str]
    """Why the snapshot is empty."""
    truncated: bool
    nextOffset: NotRequired[int]
    """The offset that gives what follows."""


class BrowserSpot(TypedDict):
    selector: NotRequired[str]
    """The element, by CSS selector, through shadow roots and frames. The first visible match is used."""
    ref: NotRequired[str]
    """The element, by its ref in a snapshot, such as e12. This is the surest way."""
    name: NotRequired[str]
    """The element, by its whole accessible name or visible text."""
    x: NotRequired[float]
    """CSS pixels from the viewport's left edge, in place of an element."""
    y: NotRequired[float]
    """CSS pixels from the viewport's top edge."""


class BrowserStartedDownload(TypedDict):
    name: str
    """Its name among the files."""
    url: str


class BrowserStatusResponse(TypedDict):
    state: Literal["inactive", "install_required", "starting", "active", "stopping", "failed"]
    display: str | None
    """The X display; null when headless."""
    resolution: "BrowserResolution | None"
    startedAt: str | None
    cdpUrl: str | None
    """The CDP socket with the caller's token; only for scope full."""
    url: str | None
    """The page that the lane is on; null for an agent token while a person has the lane."""
    browserVersion: str | None
    sandboxed: bool | None
    """Whether Chromium's sandbox is on, as the kernel has it; null where that cannot be told."""
    contextId: str | None
    missingDependencies: list[str]
    installCommand: str | None
    processes: "list[BrowserProcessInfo]"
    lastError: str | None
    """Why the browser last failed, with its last error lines."""
    loginError: str | None
    """Why logins are not saved or restored in full; only for scope full."""
    humanNeeded: bool
    """Whether a hand-off is waiting for a person."""


class BrowserStopResponse(TypedDict):
    state: Literal["inactive", "install_required", "starting", "active", "stopping", "failed"]


class BrowserStorageCookie(TypedDict):
    name: str
    value: str
    domain: str
    """With a leading dot when subdomains get it too."""
    path: str
    expires: float
    """Seconds since 1970, or -1 for a session cookie."""
    httpOnly: bool
    secure: bool
    sameSite: NotRequired[Literal["Strict", "Lax", "None"]]
    partitionKey: NotRequired[str]
    """The top-level site of a partitioned cookie."""
    _crHasCrossSiteAncestor: NotRequired[bool]


class BrowserStorageItem(TypedDict):
    name: str
    value: str


class BrowserStorageOrigin(TypedDict):
    origin: str
    localStorage: "list[BrowserStorageItem]"
    indexedDB: NotRequired[list[Any]]
    """Databases, as Playwright writes them."""


class BrowserStorageState(TypedDict):
    cookies: "list[BrowserStorageCookie]"
    origins: "list[BrowserStorageOrigin]"
    credentials: NotRequired["list[BrowserPasskey]"]
    """Passkeys, as Playwright writes them."""


class BrowserTabInfo(TypedDict):
    id: str
    url: str
    title: str
    active: bool
    """Whether it is its lane's current tab."""
    lane: str
    dialog: NotRequired["BrowserDialog"]
    """The dialog that is holding the tab up."""


class BrowserTabListResponse(TypedDict):
    tabs: "list[BrowserTabInfo]"


class BrowserTable(TypedDict):
    caption: NotRequired[str]
    headers: list[str]
    """One for each column, or none. Headings in several rows are joined by a slash."""
    rows: list[list[str]]


class BrowserTablesResponse(TypedDict):
    tables: "list[BrowserTable]"


class BrowserTimelineEntry(TypedDict):
    seq: int
    """Grows with each entry. Numbers may be left out."""
    at: str
    by: str
    """The name of the person or the service account, else the token's name or id. 'page' and 'porthole' stand for no caller."""
    lane: str
    """Empty for what concerns the whole browser."""
    kind: Literal["operation", "navigation", "handoff", "download", "egress-denied", "connect"]
    operation: NotRequired[str]
    """The route, such as POST /click."""
    args: NotRequired[Any]
    """Its fields. Text that could be secret is replaced by its length."""
    outcome: str
    """ok, the kind of an error, or a hand-off's state."""
    detail: NotRequired[str]
    """Why it failed."""
    ms: NotRequired[int]
    """How long an operation took."""
    url: str
    """The tab's page afterwards, or the address that was denied. Empty where there is none."""
    screenshot: NotRequired[bool]
    """True when GET /timeline/{seq}/screenshot has a picture."""


class BrowserTimelineResponse(TypedDict):
    entries: "list[BrowserTimelineEntry]"
    """Oldest first. Ask again with the last seq until there are none."""


class BrowserTokenResponse(TypedDict):
    token: str
    expiresAt: str
    id: str
    """What revokes it. It is no secret."""
    name: NotRequired[str]


class BrowserTypeResponse(TypedDict):
    ok: bool
    value: NotRequired[str | None]
    """What the field holds now. Absent for a secret field. Null when the last key replaced the page or opened a dialog."""
    navigated: NotRequired["BrowserDestination"]
    """Where the tab went, if it navigated. Refs of the old page are stale."""
    dialog: NotRequired["BrowserDialog"]
    """A dialog that opened. Answer it with the dialog operation."""
    openedTab: NotRequired["BrowserOpenedTab"]
    """A tab that opened. It is now the lane's current tab."""
    download: NotRequired["BrowserStartedDownload"]
    """A download that began, or the file of a PDF that the tab now shows."""
    fileChooser: NotRequired[bool]
    """True when the page asked for a file. Give it with the upload operation, which then needs no element."""
    closedTab: NotRequired[bool]
    """True when the tab closed itself."""
    invalid: NotRequired["list[BrowserInvalidField]"]
    """The fields for which the browser's validation did not let a form be sent."""
    note: NotRequired[str]
    """What else the page asked for and did not get, such as a link for another program."""
    changes: NotRequired[str]
    """With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot."""


class BrowserWaitResponse(TypedDict):
    found: bool
    """False when the timeout came first."""


class CdpTarget(TypedDict):
    id: str
    type: str
    title: str
    url: str
    description: str
    webSocketDebuggerUrl: str


CdpVersion = TypedDict("CdpVersion", {
    "Browser": str,
    "Protocol-Version": str,
    "User-Agent": str,
    "V8-Version": str,
    "WebKit-Version": str,
    "webSocketDebuggerUrl": str,
})


class Problem(TypedDict):
    type: str
    """tag:sandboxagent.dev,2025:browser/KIND"""
    title: str
    """The kind."""
    status: int
    detail: str
    """What to do."""
