// `npm run docs` generates this file from the agent's OpenAPI document. Do not edit it.

export type AgentProblemKind = 'not-active' | 'already-active' | 'install-required' | 'start-failed' | 'cdp-error' | 'timeout' | 'not-found' | 'invalid-selector' | 'invalid-request' | 'unauthorized' | 'forbidden' | 'too-large' | 'stale-ref' | 'not-actionable' | 'dialog-open' | 'script-error' | 'navigation-failed' | 'egress-denied' | 'human-in-control' | 'unavailable' | 'internal';

/** The fields that every page operation takes. */
export interface BrowserWhere {
  /** The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'. */
  lane?: string;
  /** The tab to work on. Default: the lane's current tab. */
  tabId?: string;
  /** Milliseconds for the whole request. Default: 30000. */
  timeout?: number;
}

export interface BrowserActionResponse {
  ok: boolean;
  /** Where the tab went, if it navigated. Refs of the old page are stale. */
  navigated?: BrowserDestination;
  /** A dialog that opened. Answer it with the dialog operation. */
  dialog?: BrowserDialog;
  /** A tab that opened. It is now the lane's current tab. */
  openedTab?: BrowserOpenedTab;
  /** A download that began, or the file of a PDF that the tab now shows. */
  download?: BrowserStartedDownload;
  /** True when the page asked for a file. Give it with the upload operation, which then needs no element. */
  fileChooser?: boolean;
  /** True when the tab closed itself. */
  closedTab?: boolean;
  /** The fields for which the browser's validation did not let a form be sent. */
  invalid?: BrowserInvalidField[];
  /** What else the page asked for and did not get, such as a link for another program. */
  note?: string;
  /** With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot. */
  changes?: string;
}

export interface BrowserBatchError {
  /** The index of the step that failed or was not run, from 0. */
  step: number;
  type: string;
  title: string;
  status: number;
  detail: string;
}

export interface BrowserBatchRequest extends BrowserWhere {
  steps: BrowserBatchStep[];
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserBatchResponse {
  /** Whether every step was done. */
  ok: boolean;
  /** The answer of each step that was done, as its route gives it. */
  results: unknown[];
  error?: BrowserBatchError;
  /** With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot. */
  changes?: string;
}

export interface BrowserBatchStep {
  /** A route's name: click, type, select, press, wait, navigate, snapshot and so on. Its fields go beside it. */
  action: string;
  /** Milliseconds for this step, within those of the batch. */
  timeout?: number;
  [field: string]: unknown;
}

export type BrowserCancelHandoffRequest = BrowserWhere;

export type BrowserClearConsoleRequest = BrowserWhere;

export interface BrowserClickRequest extends BrowserWhere {
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
  /** CSS pixels from the viewport's left edge, in place of an element. */
  x?: number;
  /** CSS pixels from the viewport's top edge. */
  y?: number;
  /** Default: left. */
  button?: 'left' | 'right' | 'middle';
  /** 2 for a double click. Default: 1. */
  clickCount?: number;
  /** Keys to hold during the click. */
  modifiers?: ('Alt' | 'Control' | 'Meta' | 'Shift')[];
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserClickResponse {
  ok: boolean;
  /** The state of a checkbox, radio button or switch afterwards. */
  checked?: boolean;
  /** Where the tab went, if it navigated. Refs of the old page are stale. */
  navigated?: BrowserDestination;
  /** A dialog that opened. Answer it with the dialog operation. */
  dialog?: BrowserDialog;
  /** A tab that opened. It is now the lane's current tab. */
  openedTab?: BrowserOpenedTab;
  /** A download that began, or the file of a PDF that the tab now shows. */
  download?: BrowserStartedDownload;
  /** True when the page asked for a file. Give it with the upload operation, which then needs no element. */
  fileChooser?: boolean;
  /** True when the tab closed itself. */
  closedTab?: boolean;
  /** The fields for which the browser's validation did not let a form be sent. */
  invalid?: BrowserInvalidField[];
  /** What else the page asked for and did not get, such as a link for another program. */
  note?: string;
  /** With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot. */
  changes?: string;
}

export interface BrowserCommandRequest {
  /** What to do. */
  action: 'navigate' | 'find_tab' | 'evaluate' | 'snapshot' | 'click' | 'fill' | 'network' | 'upload' | 'screenshot' | 'save_as_pdf' | 'list_tabs' | 'close_tab' | 'close_session';
  /** The fields of the action's route. */
  args?: Record<string, unknown>;
  /** The lane. Default: the token's lane, or 'default'. */
  session?: string;
  /** With serve --extension, the Chrome profile's name or e-mail address. */
  profile?: string;
}

export interface BrowserCommandResponse {
  ok: boolean;
  /** The route's answer. An image or a PDF is {mimeType, sizeBytes, base64}. */
  data?: unknown;
  error?: Problem;
}

export interface BrowserComputerRequest extends BrowserWhere {
  /** The input of a call of Anthropic's computer tool, unchanged. For its toolset, the whole tool_use block. */
  anthropic?: unknown;
  /** OpenAI's computer_call, or its action or its list of actions, unchanged. */
  openai?: unknown;
}

export interface BrowserComputerResponse {
  /** The tab afterwards, as a PNG in base64. One pixel is one coordinate, except after a zoom. */
  screenshot: string;
  url: string;
  /** Text for the model: the pointer's position, an open dialog, or what else the picture does not show. */
  output?: string;
}

export interface BrowserConsoleMessage {
  level: 'debug' | 'log' | 'info' | 'warning' | 'error';
  text: string;
  /** The script or resource that it is about. */
  url?: string;
  /** Counted from 1. */
  line?: number;
  timestamp: string;
  tabId: string;
}

export interface BrowserConsoleResponse {
  /** Oldest first. */
  messages: BrowserConsoleMessage[];
}

export interface BrowserContentRequest extends BrowserWhere {
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
}

export interface BrowserContentResponse {
  html: string;
  url: string;
  title: string;
}

export interface BrowserContextCreateRequest {
  /** A label for people. */
  name: string;
}

export interface BrowserContextInfo {
  /** What POST /start takes as contextId. */
  id: string;
  name: string;
  createdAt: string;
  sizeBytes: number;
}

export interface BrowserContextListResponse {
  contexts: BrowserContextInfo[];
}

export interface BrowserCookie {
  name: string;
  value: string;
  /** With a leading dot when subdomains get it too. */
  domain: string;
  path: string;
  /** Seconds since 1970, or -1 for a session cookie. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: 'Strict' | 'Lax' | 'None';
  /** The top-level site of a partitioned cookie. */
  partitionKey?: string;
}

export interface BrowserCookieInput {
  name: string;
  value: string;
  /** A page that the cookie is for, in place of domain. */
  url?: string;
  /** Start it with a dot to include subdomains. */
  domain?: string;
  /** Default: /. */
  path?: string;
  /** Seconds since 1970. Without it, or with -1, it is a session cookie. */
  expires?: number;
  httpOnly?: boolean;
  secure?: boolean;
  sameSite?: 'Strict' | 'Lax' | 'None';
  /** The top-level site of a partitioned cookie. */
  partitionKey?: string;
  /** False for a partitioned cookie that the top-level site set for itself. Default: true. */
  hasCrossSiteAncestor?: boolean;
}

export interface BrowserCookiesResponse {
  cookies: BrowserCookie[];
}

export interface BrowserCrawlPage {
  /** Where the page is, after redirects. */
  url: string;
  title: string;
  content: string;
  /** The absolute URLs that it links to, followed or not. */
  links: string[];
  /** The HTTP status. */
  status: number;
  /** How many links it is from the start. */
  depth: number;
}

export interface BrowserCrawlRequest extends BrowserWhere {
  /** The http or https page to start from. */
  url: string;
  /** The most pages to give. Default: 10. */
  maxPages?: number;
  /** How many links to go from the start. Default: 2. */
  maxDepth?: number;
  /** The hosts to follow links to, such as example.com, with their subdomains. Default: the start's host. */
  allowedDomains?: string[];
  /** The form of each page's content. Default: markdown. */
  extract?: 'markdown' | 'html' | 'text' | 'links';
  /** How long one page may take to load, in ms. Default: 10000. */
  pageTimeout?: number;
}

export interface BrowserCrawlResponse {
  pages: BrowserCrawlPage[];
  totalPages: number;
  /** Whether maxPages, the timeout or the size limit ended the crawl with links still to follow. */
  truncated: boolean;
  /** The links that were followed and gave no page. */
  skipped: BrowserCrawlSkip[];
}

export interface BrowserCrawlSkip {
  url: string;
  reason: string;
}

export interface BrowserCreateTabRequest extends BrowserWhere {
  /** An absolute URL. Default: a blank page. */
  url?: string;
}

export interface BrowserCredentialInfo {
  name: string;
  /** Where it may be used. */
  origins: string[];
  username?: string;
  /** Which of password, totp and passkey it has. */
  has: string[];
}

export interface BrowserCredentialListResponse {
  credentials: BrowserCredentialInfo[];
}

export interface BrowserDeleteCookiesRequest extends BrowserWhere {
  /** Only cookies with this name. */
  name?: string;
  /** Only cookies of exactly this domain, with or without a leading dot. */
  domain?: string;
}

export interface BrowserDestination {
  url: string;
  title: string;
  /** The network error, when the page could not be opened. */
  error?: string;
}

export interface BrowserDialog {
  /** alert, confirm, prompt, beforeunload, or auth for HTTP authentication. */
  type: string;
  message: string;
  /** A prompt's suggested answer. */
  defaultText?: string;
}

export interface BrowserDialogRequest extends BrowserWhere {
  /** True for OK or Leave, false for Cancel or Stay. */
  accept: boolean;
  /** A prompt's answer. Default: what it suggests. For auth, USER:PASSWORD. */
  text?: string;
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserDialogResponse {
  ok: boolean;
  /** The next dialog, if the page opened one. */
  dialog?: BrowserDialog;
  /** With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot. */
  changes?: string;
}

export interface BrowserDownloadUnderWay {
  name: string;
  lane: string;
  receivedBytes: number;
}

export interface BrowserDragRequest extends BrowserWhere {
  /** What to pick up. */
  from: BrowserSpot;
  /** Where to let go. */
  to: BrowserSpot;
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserDragResponse {
  ok: boolean;
  /** False when the page took the drag, and nothing in it has moved or changed. */
  moved?: boolean;
  /** Where the tab went, if it navigated. Refs of the old page are stale. */
  navigated?: BrowserDestination;
  /** A dialog that opened. Answer it with the dialog operation. */
  dialog?: BrowserDialog;
  /** A tab that opened. It is now the lane's current tab. */
  openedTab?: BrowserOpenedTab;
  /** A download that began, or the file of a PDF that the tab now shows. */
  download?: BrowserStartedDownload;
  /** True when the page asked for a file. Give it with the upload operation, which then needs no element. */
  fileChooser?: boolean;
  /** True when the tab closed itself. */
  closedTab?: boolean;
  /** The fields for which the browser's validation did not let a form be sent. */
  invalid?: BrowserInvalidField[];
  /** What else the page asked for and did not get, such as a link for another program. */
  note?: string;
  /** With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot. */
  changes?: string;
}

export interface BrowserExecuteRequest extends BrowserWhere {
  /** JavaScript, as typed into the console. Its last value is the result. */
  expression: string;
  /** Whether to wait for a promise and give its value. Default: true. */
  awaitPromise?: boolean;
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
}

export interface BrowserExecuteResponse {
  /** The value as JSON. One that JSON cannot hold, such as NaN or an element, is described in a string. */
  result: unknown;
  /** JavaScript's typeof of the value. */
  type: string;
}

export type BrowserExtendHandoffRequest = BrowserWhere;

export interface BrowserFileInfo {
  name: string;
  /** Where the file is on the browser's machine. */
  path: string;
  sizeBytes: number;
  lane: string;
}

export type BrowserFileRequest = BrowserWhere;

export interface BrowserFileTextRequest extends BrowserWhere {
  /** The most characters to give; 0 for all. Default: 50000. */
  maxChars?: number;
  /** Where to go on from: the nextOffset of the last answer. */
  offset?: number;
}

export interface BrowserFileTextResponse {
  text: string;
  truncated: boolean;
  /** The offset that gives what follows. */
  nextOffset?: number;
}

export interface BrowserFilesResponse {
  files: BrowserFileInfo[];
  /** Downloads that have not finished, if there are any. */
  downloading?: BrowserDownloadUnderWay[];
}

export interface BrowserFinishHandoffRequest extends BrowserWhere {
  /** True when the person will not or cannot do it. */
  declined?: boolean;
  /** A message for the asker. */
  note?: string;
}

export interface BrowserGetConsoleRequest extends BrowserWhere {
  /** Only messages of this level. */
  level?: 'debug' | 'log' | 'info' | 'warning' | 'error';
  /** How many of the newest to give. Default: 100. */
  limit?: number;
}

export interface BrowserGetCookiesRequest extends BrowserWhere {
  /** Only the cookies that a request to this URL would carry. */
  url?: string;
}

export type BrowserGetFilesRequest = BrowserWhere;

export interface BrowserGetHandoffRequest extends BrowserWhere {
  /** Milliseconds to wait for its end. Default: 0. */
  wait?: number;
}

export type BrowserGetHandoffsRequest = BrowserWhere;

export type BrowserGetHarRequest = BrowserWhere;

export type BrowserGetLanesRequest = BrowserWhere;

export type BrowserGetLinksRequest = BrowserWhere;

export interface BrowserGetNetworkRequest extends BrowserWhere {
  /** How many of the newest to give. Default: 100. */
  limit?: number;
  /** Only URLs that contain this text. A * stands for any text. */
  urlPattern?: string;
}

export type BrowserGetStatusRequest = BrowserWhere;

export type BrowserGetStorageStateRequest = BrowserWhere;

export interface BrowserGetTabsRequest extends BrowserWhere {
  /** Only tabs whose URL contains this text. A * stands for any text. */
  urlPattern?: string;
}

export interface BrowserGetTimelineRequest {
  /** Only entries with a higher seq. Default: from the oldest that is kept. */
  after?: number;
  /** How many to give at most. Default: 200. */
  limit?: number;
}

export interface BrowserHandoffInfo {
  id: string;
  state: 'pending' | 'done' | 'declined' | 'cancelled' | 'expired';
  lane: string;
  instruction: string;
  createdAt: string;
  expiresAt: string;
  /** What the person wrote. */
  note?: string;
  /** The lane's live view, while the hand-off is pending. Only for scope full, and never over MCP, does it carry a token, which dies with the hand-off. */
  viewUrl?: string;
}

export interface BrowserHandoffListResponse {
  /** Oldest first. */
  handoffs: BrowserHandoffInfo[];
}

export interface BrowserHandoffRequest extends BrowserWhere {
  /** What the person should do, such as 'Sign in to example.com'. They see it above the page. */
  instruction: string;
  /** How long the person has. Default: 600. */
  ttlSeconds?: number;
}

export interface BrowserHarResponse {
  /** As HAR 1.2 defines it. */
  log: unknown;
}

export interface BrowserHistoryRequest extends BrowserWhere {
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserHoverRequest extends BrowserWhere {
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
  /** A point of the viewport, in place of an element. */
  at?: BrowserPoint;
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserInvalidField {
  ref: string;
  name: string;
  /** The browser's own message. */
  message: string;
}

export interface BrowserLaneInfo {
  name: string;
  /** Of its current tab; empty when it has none, and for an agent token while a person has the lane. */
  url: string;
  title: string;
  lastUsedAt: string;
  /** Whether a hand-off in this lane is waiting for a person. */
  humanNeeded: boolean;
}

export interface BrowserLaneListResponse {
  lanes: BrowserLaneInfo[];
}

export type BrowserLaneRequest = BrowserWhere;

export interface BrowserLendRequest extends BrowserWhere {
  /** Hosts, such as app.example.com. A host does not stand for its subdomains. */
  sites: string[];
  /** Where the logins will go, in words that the person is shown. */
  destination: string;
}

export interface BrowserLentLogins {
  storageState: BrowserStorageState;
  /** What could not be copied, such as a key that cannot be exported. */
  leftOut: string[];
}

export interface BrowserLink {
  /** An absolute URL. */
  href: string;
  /** What the link says, or else its label. */
  text: string;
}

export interface BrowserLinksResponse {
  links: BrowserLink[];
  url: string;
}

export interface BrowserMarkdownRequest extends BrowserWhere {
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
  /** The most characters to give; 0 for all. Default: 50000. */
  maxChars?: number;
  /** Where to go on from: the nextOffset of the last answer. */
  offset?: number;
}

export interface BrowserMarkdownResponse {
  markdown: string;
  url: string;
  title: string;
  truncated: boolean;
  /** The offset that gives what follows. */
  nextOffset?: number;
}

export interface BrowserNavigateRequest extends BrowserWhere {
  /** An absolute URL. */
  url: string;
  /** How far the page must load. Default: load. */
  waitUntil?: 'load' | 'domcontentloaded' | 'networkidle';
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserNavigateResponse {
  url: string;
  title: string;
  /** The HTTP status; null where there was no HTTP answer. */
  status: number | null;
  outcome: 'loaded' | 'same-document' | 'download' | 'no-content' | 'dialog';
  /** The dialog that is holding the navigation up. */
  dialog?: BrowserDialog;
  /** The name of the file that is being downloaded, or of the PDF that the tab shows. */
  download?: string;
  /** With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot. */
  changes?: string;
}

export interface BrowserNetworkRequest {
  url: string;
  method: string;
  /** Null until the server has answered. */
  status: number | null;
  mimeType: string | null;
  /** Bytes received, with the headers. Null until the request has ended. */
  responseSize: number | null;
  /** Milliseconds. Null until the request has ended. */
  duration: number | null;
  timestamp: string;
  /** Why it failed, such as net::ERR_CONNECTION_REFUSED, or egress-denied with the rule. */
  error?: string;
  tabId: string;
}

export interface BrowserNetworkResponse {
  /** Oldest first. */
  requests: BrowserNetworkRequest[];
}

export interface BrowserOk {
  ok: boolean;
}

export interface BrowserOpenedTab {
  id: string;
  url: string;
  title: string;
}

export interface BrowserPageInfo {
  url: string;
  title: string;
  /** False when the tab stayed where it was, as at either end of its history. */
  navigated: boolean;
  /** The dialog that is holding the navigation up. */
  dialog?: BrowserDialog;
  /** With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot. */
  changes?: string;
}

export interface BrowserPasskey {
  id: string;
  rpId: string;
  userHandle: string;
  privateKey: string;
  publicKey?: string;
  signCount: number;
}

export interface BrowserPdfRequest extends BrowserWhere {
  /** The paper. Default: letter. */
  format?: 'a4' | 'letter' | 'legal';
  /** Turn the paper on its side. */
  landscape?: boolean;
  /** Print backgrounds too. */
  printBackground?: boolean;
  /** How much to enlarge the page. Default: 1. */
  scale?: number;
}

export interface BrowserPoint {
  x: number;
  y: number;
}

export interface BrowserPressRequest extends BrowserWhere {
  /** A key or a chord, such as Enter, ArrowDown or Control+a. */
  key: string;
  /** How many times. Default: 1. */
  repeat?: number;
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserProcessInfo {
  name: string;
  pid: number;
  running: boolean;
}

export interface BrowserProfileInfo {
  name: string;
  /** Of the account that is signed in to Chrome. */
  email?: string;
  /** 'stopped' after the person has pressed Stop, and 'away' while Chrome is closed. */
  state: 'connected' | 'stopped' | 'away';
}

export interface BrowserProfileListResponse {
  profiles: BrowserProfileInfo[];
}

export type BrowserPutFileRequest = BrowserWhere;

export interface BrowserRecordingInfo {
  id: string;
  state: 'recording' | 'paused' | 'finished' | 'interrupted';
  /** The lane whose current tab it shows. */
  lane?: string;
  /** Why it ended, unless it was asked to stop. */
  reason?: string;
  startedAt: string;
  fps: number;
  /** In device pixels. */
  width: number;
  height: number;
  /** The video's length, which leaves out its pauses. */
  durationMs: number;
  sizeBytes: number;
}

export interface BrowserRecordingsResponse {
  recordings: BrowserRecordingInfo[];
}

export interface BrowserReloadRequest extends BrowserWhere {
  /** Fetch everything again, whatever is cached. */
  ignoreCache?: boolean;
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserResolution {
  width: number;
  height: number;
  dpi: number;
}

export interface BrowserScrapeRequest extends BrowserWhere {
  /** A CSS selector for each name that you choose, such as {"prices": ".item .price"}. */
  selectors: Record<string, string>;
  /** A page to open in the current tab first. */
  url?: string;
}

export interface BrowserScrapeResponse {
  /** For each name, the text of every match. */
  data: Record<string, string[]>;
  url: string;
  title: string;
}

export interface BrowserScreenshotRequest extends BrowserWhere {
  /** Default: png. */
  format?: 'png' | 'jpeg' | 'webp';
  /** For jpeg and webp. */
  quality?: number;
  /** The whole page, not only what is in the viewport. */
  fullPage?: boolean;
  /** With fullPage: how many CSS pixels down the page to start. Default: 0. */
  top?: number;
  /** With fullPage: the most CSS pixels to take. Default: down to the end. */
  height?: number;
  /** Draw each ref on its element. */
  annotate?: boolean;
  /** x,y,width,height in CSS pixels: a part of the viewport, or with fullPage of the page. */
  clip?: string;
  /** Make a wider picture this many pixels wide. */
  maxWidth?: number;
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
}

export interface BrowserScrollRequest extends BrowserWhere {
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
  /** Pixels to the right; negative for left. */
  x?: number;
  /** Pixels down; negative for up. */
  y?: number;
  /** A page that way, or to the top or bottom, in place of x and y. */
  direction?: 'up' | 'down' | 'left' | 'right' | 'top' | 'bottom';
  /** A point of the viewport, in place of an element. */
  at?: BrowserPoint;
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserScrollResponse {
  ok: boolean;
  /** Pixels that the box is scrolled to the right. Absent for a widget that scrolls by itself. */
  x?: number;
  /** Pixels that the box is scrolled down. */
  y?: number;
  /** Whether it can go no further that way. */
  atEnd: boolean;
  /** Where the tab went, if it navigated. Refs of the old page are stale. */
  navigated?: BrowserDestination;
  /** A dialog that opened. Answer it with the dialog operation. */
  dialog?: BrowserDialog;
  /** A tab that opened. It is now the lane's current tab. */
  openedTab?: BrowserOpenedTab;
  /** A download that began, or the file of a PDF that the tab now shows. */
  download?: BrowserStartedDownload;
  /** True when the page asked for a file. Give it with the upload operation, which then needs no element. */
  fileChooser?: boolean;
  /** True when the tab closed itself. */
  closedTab?: boolean;
  /** The fields for which the browser's validation did not let a form be sent. */
  invalid?: BrowserInvalidField[];
  /** What else the page asked for and did not get, such as a link for another program. */
  note?: string;
  /** With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot. */
  changes?: string;
}

export interface BrowserSelectRequest extends BrowserWhere {
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
  /** An option's value or label, or a list of them. */
  value: string | string[];
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserSelectResponse {
  ok: boolean;
  /** What is selected now. Absent where a list that the page draws does not say. */
  values?: string[];
  /** Where the tab went, if it navigated. Refs of the old page are stale. */
  navigated?: BrowserDestination;
  /** A dialog that opened. Answer it with the dialog operation. */
  dialog?: BrowserDialog;
  /** A tab that opened. It is now the lane's current tab. */
  openedTab?: BrowserOpenedTab;
  /** A download that began, or the file of a PDF that the tab now shows. */
  download?: BrowserStartedDownload;
  /** True when the page asked for a file. Give it with the upload operation, which then needs no element. */
  fileChooser?: boolean;
  /** True when the tab closed itself. */
  closedTab?: boolean;
  /** The fields for which the browser's validation did not let a form be sent. */
  invalid?: BrowserInvalidField[];
  /** What else the page asked for and did not get, such as a link for another program. */
  note?: string;
  /** With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot. */
  changes?: string;
}

export interface BrowserSetCookiesRequest extends BrowserWhere {
  cookies: BrowserCookieInput[];
}

export interface BrowserSetStorageStateRequest extends BrowserWhere {
  /** True keeps the logins that the body does not name. */
  merge?: boolean;
}

export interface BrowserSignInRequest extends BrowserWhere {
  /** Its name. Default: the only one for this origin. */
  credential?: string;
  /** A page with the form, or that leads to it. Default: the tab's. */
  url?: string;
  /** Text that shows only when signed in. */
  signedInText?: string;
  /** An element that shows only when signed in. */
  signedInSelector?: string;
}

export interface BrowserSignInResponse {
  outcome: 'signed-in' | 'rejected' | 'needs-person' | 'no-form';
  /** Where the sign-in ended. */
  url: string;
  /** The site's own message, or what the judgement rests on. */
  detail: string;
}

export interface BrowserSnapshotRequest extends BrowserWhere {
  /** Only alerts, and what can be clicked, typed in, dragged or scrolled. */
  interactive?: boolean;
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
  /** Only the lines that hold this text, in any case, with their ancestors and their row. */
  query?: string;
  /** The most characters to give; 0 for all. Default: 50000. */
  maxChars?: number;
  /** Where to go on from: the nextOffset of the last answer. */
  offset?: number;
}

export interface BrowserSnapshotResponse {
  snapshot: string;
  url: string;
  title: string;
  /** Why the snapshot is empty. */
  note?: string;
  truncated: boolean;
  /** The offset that gives what follows. */
  nextOffset?: number;
}

export interface BrowserSpot {
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
  /** CSS pixels from the viewport's left edge, in place of an element. */
  x?: number;
  /** CSS pixels from the viewport's top edge. */
  y?: number;
}

export interface BrowserStartRecordingRequest extends BrowserWhere {
  /** Frames a second. Default: 10. */
  fps?: number;
  /** The recording ends before its file passes this size. Default: 128 MiB. */
  maxBytes?: number;
}

export interface BrowserStartRequest {
  /** The viewport's width in CSS pixels. */
  width?: number;
  /** The viewport's height in CSS pixels. */
  height?: number;
  /** 96 is one device pixel for each CSS pixel. */
  dpi?: number;
  /** The first page. */
  url?: string;
  /** True runs it with no display. */
  headless?: boolean;
  /** The context whose profile to open. Default: 'default'. */
  contextId?: string;
  /** True runs Neko, which gives the live view WebRTC video. */
  streaming?: boolean;
}

export interface BrowserStartedDownload {
  /** Its name among the files. */
  name: string;
  url: string;
}

export interface BrowserStatusResponse {
  state: 'inactive' | 'install_required' | 'starting' | 'active' | 'stopping' | 'failed';
  /** The X display; null when headless. */
  display: string | null;
  resolution: BrowserResolution | null;
  startedAt: string | null;
  /** The CDP socket with the caller's token; only for scope full. */
  cdpUrl: string | null;
  /** The page that the lane is on; null for an agent token while a person has the lane. */
  url: string | null;
  browserVersion: string | null;
  /** Whether Chromium's sandbox is on, as the kernel has it; null where that cannot be told. */
  sandboxed: boolean | null;
  contextId: string | null;
  missingDependencies: string[];
  installCommand: string | null;
  processes: BrowserProcessInfo[];
  /** Why the browser last failed, with its last error lines. */
  lastError: string | null;
  /** Why logins are not saved or restored in full; only for scope full. */
  loginError: string | null;
  /** Whether a hand-off is waiting for a person. */
  humanNeeded: boolean;
}

export interface BrowserStopResponse {
  state: 'inactive' | 'install_required' | 'starting' | 'active' | 'stopping' | 'failed';
}

export interface BrowserStorageCookie {
  name: string;
  value: string;
  /** With a leading dot when subdomains get it too. */
  domain: string;
  path: string;
  /** Seconds since 1970, or -1 for a session cookie. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite?: 'Strict' | 'Lax' | 'None';
  /** The top-level site of a partitioned cookie. */
  partitionKey?: string;
  _crHasCrossSiteAncestor?: boolean;
}

export interface BrowserStorageItem {
  name: string;
  value: string;
}

export interface BrowserStorageOrigin {
  origin: string;
  localStorage: BrowserStorageItem[];
  /** Databases, as Playwright writes them. */
  indexedDB?: unknown[];
}

export interface BrowserStorageState {
  cookies: BrowserStorageCookie[];
  origins: BrowserStorageOrigin[];
  /** Passkeys, as Playwright writes them. */
  credentials?: BrowserPasskey[];
}

export interface BrowserTabInfo {
  id: string;
  url: string;
  title: string;
  /** Whether it is its lane's current tab. */
  active: boolean;
  lane: string;
  /** The dialog that is holding the tab up. */
  dialog?: BrowserDialog;
}

export interface BrowserTabListResponse {
  tabs: BrowserTabInfo[];
}

export type BrowserTabRequest = BrowserWhere;

export interface BrowserTable {
  caption?: string;
  /** One for each column, or none. Headings in several rows are joined by a slash. */
  headers: string[];
  rows: string[][];
}

export interface BrowserTablesRequest extends BrowserWhere {
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
}

export interface BrowserTablesResponse {
  tables: BrowserTable[];
}

export interface BrowserTimelineEntry {
  /** Grows with each entry. Numbers may be left out. */
  seq: number;
  at: string;
  /** The name of the person or the service account, else the token's name or id. 'page' and 'porthole' stand for no caller. */
  by: string;
  /** Empty for what concerns the whole browser. */
  lane: string;
  kind: 'operation' | 'navigation' | 'handoff' | 'download' | 'egress-denied' | 'connect';
  /** The route, such as POST /click. */
  operation?: string;
  /** Its fields. Text that could be secret is replaced by its length. */
  args?: unknown;
  /** ok, the kind of an error, or a hand-off's state. */
  outcome: string;
  /** Why it failed. */
  detail?: string;
  /** How long an operation took. */
  ms?: number;
  /** The tab's page afterwards, or the address that was denied. Empty where there is none. */
  url: string;
  /** True when GET /timeline/{seq}/screenshot has a picture. */
  screenshot?: boolean;
}

export interface BrowserTimelineResponse {
  /** Oldest first. Ask again with the last seq until there are none. */
  entries: BrowserTimelineEntry[];
}

export interface BrowserTokenRequest {
  /** What the token may do. */
  scope: 'full' | 'agent' | 'control' | 'view';
  /** How long it works. It never outlasts the caller's own token. */
  ttlSeconds: number;
  /** The only lane that it sees. Default: those that the caller sees. */
  lane?: string;
  /** Whose it is, for the audit log. */
  name?: string;
}

export interface BrowserTokenResponse {
  token: string;
  expiresAt: string;
  /** What revokes it. It is no secret. */
  id: string;
  name?: string;
}

export interface BrowserTypeRequest extends BrowserWhere {
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
  /** A newline is Enter. A date input takes an ISO date. */
  text: string;
  /** Milliseconds between keys. Default: 0. */
  delay?: number;
  /** Replace what the field holds. Without it, the text is added. */
  clear?: boolean;
  /** Press Enter afterwards. */
  submit?: boolean;
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserTypeResponse {
  ok: boolean;
  /** What the field holds now. Absent for a secret field. Null when the last key replaced the page or opened a dialog. */
  value?: string | null;
  /** Where the tab went, if it navigated. Refs of the old page are stale. */
  navigated?: BrowserDestination;
  /** A dialog that opened. Answer it with the dialog operation. */
  dialog?: BrowserDialog;
  /** A tab that opened. It is now the lane's current tab. */
  openedTab?: BrowserOpenedTab;
  /** A download that began, or the file of a PDF that the tab now shows. */
  download?: BrowserStartedDownload;
  /** True when the page asked for a file. Give it with the upload operation, which then needs no element. */
  fileChooser?: boolean;
  /** True when the tab closed itself. */
  closedTab?: boolean;
  /** The fields for which the browser's validation did not let a form be sent. */
  invalid?: BrowserInvalidField[];
  /** What else the page asked for and did not get, such as a link for another program. */
  note?: string;
  /** With observe: the snapshot's lines that came (+) and went (-), or a new page's interactive snapshot. */
  changes?: string;
}

export interface BrowserUploadRequest extends BrowserWhere {
  /** The element, by CSS selector, through shadow roots and frames. The first visible match is used. */
  selector?: string;
  /** The element, by its ref in a snapshot, such as e12. This is the surest way. */
  ref?: string;
  /** The element, by its whole accessible name or visible text. */
  name?: string;
  /** The name or path of a staged file, or a list of them. */
  path: string | string[];
  /** With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST. */
  observe?: 'changes' | 'none';
}

export interface BrowserWaitRequest extends BrowserWhere {
  /** A CSS selector, through shadow roots and frames. */
  selector?: string;
  /** Text on the page, or in the selector's element, in any case. */
  text?: string;
  /** Text in the tab's URL. A * stands for any text. */
  url?: string;
  /** What to wait for. Default: visible. */
  state?: 'visible' | 'hidden' | 'attached' | 'detached';
  /** Milliseconds to wait, in place of a condition. */
  ms?: number;
}

export interface BrowserWaitResponse {
  /** False when the timeout came first. */
  found: boolean;
}

export interface BrowserWriteFileRequest extends BrowserWhere {
  /** The name that a page sees when the file is uploaded to it. */
  name: string;
  /** Its content, stored as UTF-8. */
  text?: string;
  /** Its bytes, in place of text. */
  base64?: string;
}

export interface CdpTarget {
  id: string;
  type: string;
  title: string;
  url: string;
  description: string;
  webSocketDebuggerUrl: string;
}

export interface CdpVersion {
  Browser: string;
  'Protocol-Version': string;
  'User-Agent': string;
  'V8-Version': string;
  'WebKit-Version': string;
  webSocketDebuggerUrl: string;
}

export interface Problem {
  /** tag:sandboxagent.dev,2025:browser/KIND */
  type: string;
  /** The kind. */
  title: string;
  status: number;
  /** What to do. */
  detail: string;
}
