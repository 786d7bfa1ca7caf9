// `npm run docs` generates this file from the agent's OpenAPI document. Do not edit it.

import { type FileContent, type RequestOptions, type Route, segment } from '../http.js';
import type * as Api from './types.js';

/** A method for each of the agent's routes. */
export abstract class Operations {
  abstract readonly laneName: string | undefined;

  protected abstract send<T>(route: Route, request: RequestOptions & Api.BrowserWhere): Promise<T>;

  /** Start the browser, and wait until it answers. Scopes: full. */
  async startBrowser(request: Api.BrowserStartRequest & RequestOptions = {}): Promise<Api.BrowserStatusResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/start' }, request);
  }

  /** Stop the browser in order. It stays stopped until it is started again. Scopes: full. */
  async stopBrowser(request: RequestOptions = {}): Promise<Api.BrowserStopResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/stop' }, request);
  }

  /** Whether the browser runs, and why not. It never waits for a page. Scopes: full, agent, control, view. */
  async getBrowserStatus(request: Api.BrowserGetStatusRequest & RequestOptions = {}): Promise<Api.BrowserStatusResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/status' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Open a URL in the current tab, and wait for it to load. Scopes: full, agent, control. */
  async browserNavigate(request: Api.BrowserNavigateRequest & RequestOptions): Promise<Api.BrowserNavigateResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/navigate' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Go back one page, and wait for it to load. Scopes: full, agent, control. */
  async browserBack(request: Api.BrowserHistoryRequest & RequestOptions = {}): Promise<Api.BrowserPageInfo> {
    return this.send({ method: 'POST', path: '/v1/browser/back' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Go forward one page, and wait for it to load. Scopes: full, agent, control. */
  async browserForward(request: Api.BrowserHistoryRequest & RequestOptions = {}): Promise<Api.BrowserPageInfo> {
    return this.send({ method: 'POST', path: '/v1/browser/forward' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Load the current page again. A page that a form led to sends that form again. Scopes: full, agent, control. */
  async browserReload(request: Api.BrowserReloadRequest & RequestOptions = {}): Promise<Api.BrowserPageInfo> {
    return this.send({ method: 'POST', path: '/v1/browser/reload' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Answer the open alert, confirm, prompt, auth or leave-page dialog. Most hold their tab up until then. Scopes: full, agent, control. */
  async browserDialog(request: Api.BrowserDialogRequest & RequestOptions): Promise<Api.BrowserDialogResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/dialog' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List the open tabs. Page operations work on the one that is marked active. Scopes: full, agent. */
  async getBrowserTabs(request: Api.BrowserGetTabsRequest & RequestOptions = {}): Promise<Api.BrowserTabListResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/tabs' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Open a new tab, make it the current one, and wait for its page to load. Scopes: full, agent. */
  async createBrowserTab(request: Api.BrowserCreateTabRequest & RequestOptions = {}): Promise<Api.BrowserTabInfo> {
    return this.send({ method: 'POST', path: '/v1/browser/tabs' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Make a tab the current one. Scopes: full, agent. */
  async activateBrowserTab(id: string, request: Api.BrowserTabRequest & RequestOptions = {}): Promise<Api.BrowserTabInfo> {
    return this.send({ method: 'POST', path: `/v1/browser/tabs/${segment('id', id)}/activate` }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Close a tab, even one that is stuck. The tab that was current before it is current again. Scopes: full, agent. */
  async closeBrowserTab(id: string, request: Api.BrowserTabRequest & RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'DELETE', path: `/v1/browser/tabs/${segment('id', id)}` }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List the lanes, each with the page that it is on. It does not count as activity. Scopes: full, agent, control. */
  async getBrowserLanes(request: Api.BrowserGetLanesRequest & RequestOptions = {}): Promise<Api.BrowserLaneListResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/lanes' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Close a lane and all of its tabs, and cancel its hand-off. Its files stay. Scopes: full, agent. */
  async closeBrowserLane(name: string, request: Api.BrowserLaneRequest & RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'DELETE', path: `/v1/browser/lanes/${segment('name', name)}` }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Give the lane to a person. Until the hand-off ends, agent tokens get 423 there. Scopes: full, agent. */
  async createBrowserHandoff(request: Api.BrowserHandoffRequest & RequestOptions): Promise<Api.BrowserHandoffInfo> {
    return this.send({ method: 'POST', path: '/v1/browser/handoffs' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List the pending hand-offs, and the latest that have ended. Scopes: full, agent, control. */
  async getBrowserHandoffs(request: Api.BrowserGetHandoffsRequest & RequestOptions = {}): Promise<Api.BrowserHandoffListResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/handoffs' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Read a hand-off's state, or wait for its end. Scopes: full, agent, control. */
  async getBrowserHandoff(id: string, request: Api.BrowserGetHandoffRequest & RequestOptions = {}): Promise<Api.BrowserHandoffInfo> {
    return this.send({ method: 'GET', path: `/v1/browser/handoffs/${segment('id', id)}` }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Take the lane back. A hand-off that has ended stays as it ended. Scopes: full, agent. */
  async cancelBrowserHandoff(id: string, request: Api.BrowserCancelHandoffRequest & RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'DELETE', path: `/v1/browser/handoffs/${segment('id', id)}` }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Give the person 10 more minutes, up to an hour in all. A hand-off that has ended stays as it ended. Scopes: full, control. */
  async extendBrowserHandoff(id: string, request: Api.BrowserExtendHandoffRequest & RequestOptions = {}): Promise<Api.BrowserHandoffInfo> {
    return this.send({ method: 'POST', path: `/v1/browser/handoffs/${segment('id', id)}/extend` }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Give the lane back, as the person. A hand-off that has ended stays as it ended. Scopes: full, control. */
  async finishBrowserHandoff(id: string, request: Api.BrowserFinishHandoffRequest & RequestOptions = {}): Promise<Api.BrowserHandoffInfo> {
    return this.send({ method: 'POST', path: `/v1/browser/handoffs/${segment('id', id)}/finish` }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List the stored credentials, without their secrets. Scopes: full, agent. */
  async getBrowserCredentials(request: RequestOptions = {}): Promise<Api.BrowserCredentialListResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/credentials' }, request);
  }

  /** Sign in with a stored credential, which you never see. On needs-person, ask a person. Scopes: full, agent. */
  async browserSignIn(request: Api.BrowserSignInRequest & RequestOptions = {}): Promise<Api.BrowserSignInResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/sign-in' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Make a token for this session, with a scope, a lifetime and perhaps one lane. Scopes: full. */
  async createBrowserToken(request: Api.BrowserTokenRequest & RequestOptions): Promise<Api.BrowserTokenResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/tokens' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Revoke one token for good, with those made from it, and close their sockets. Scopes: full. */
  async revokeBrowserToken(id: string, request: RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'DELETE', path: `/v1/browser/tokens/${segment('id', id)}` }, request);
  }

  /** Read the pages' console: their messages, uncaught errors and failed loads. Scopes: full, agent. */
  async getBrowserConsole(request: Api.BrowserGetConsoleRequest & RequestOptions = {}): Promise<Api.BrowserConsoleResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/console' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Forget the console's messages. Scopes: full, agent. */
  async clearBrowserConsole(request: Api.BrowserClearConsoleRequest & RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'DELETE', path: '/v1/browser/console' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List the pages' recent requests with their statuses, without bodies. It shows whether a form was sent. Scopes: full, agent. */
  async getBrowserNetwork(request: Api.BrowserGetNetworkRequest & RequestOptions = {}): Promise<Api.BrowserNetworkResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/network' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List what has happened: who did what, and how it went. Scopes: full. */
  async getBrowserTimeline(request: Api.BrowserGetTimelineRequest & RequestOptions = {}): Promise<Api.BrowserTimelineResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/timeline' }, request);
  }

  /** Get the page after a step, as a JPEG. Scopes: full. */
  async getBrowserTimelineScreenshot(seq: number, request: RequestOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    return this.send({ method: 'GET', path: `/v1/browser/timeline/${segment('seq', seq)}/screenshot`, answer: 'bytes' }, request);
  }

  /** Get the network log as HAR 1.2, without cookies, authorization headers or bodies. Scopes: full. */
  async getBrowserHar(request: Api.BrowserGetHarRequest & RequestOptions = {}): Promise<Api.BrowserHarResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/har' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List the browser's cookies, which all lanes share. Scopes: full. */
  async getBrowserCookies(request: Api.BrowserGetCookiesRequest & RequestOptions = {}): Promise<Api.BrowserCookiesResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/cookies' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Set cookies. When the browser refuses some, the others are set, and the error names those. Scopes: full. */
  async setBrowserCookies(request: Api.BrowserSetCookiesRequest & RequestOptions): Promise<Api.BrowserOk> {
    return this.send({ method: 'POST', path: '/v1/browser/cookies' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Remove the cookies that match, or all of them. Scopes: full. */
  async deleteBrowserCookies(request: Api.BrowserDeleteCookiesRequest & RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'DELETE', path: '/v1/browser/cookies' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** The cookies, localStorage and IndexedDB, as Playwright's storageState. Scopes: full. */
  async getBrowserStorageState(request: Api.BrowserGetStorageStateRequest & RequestOptions = {}): Promise<Api.BrowserStorageState> {
    return this.send({ method: 'GET', path: '/v1/browser/storage-state' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Replace the logins with Playwright's storageState, or add a cookie-export extension's list or a cookies.txt. With merge, a storageState adds too. When some entries cannot be used, the others are set, and the error names those. Scopes: full. */
  async setBrowserStorageState(document: Api.BrowserStorageState, request: Api.BrowserSetStorageStateRequest & RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'PUT', path: '/v1/browser/storage-state', document }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List the profiles in the state folder. Scopes: full. */
  async getBrowserContexts(request: RequestOptions = {}): Promise<Api.BrowserContextListResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/contexts' }, request);
  }

  /** Make an empty profile. POST /start opens it by its id. Scopes: full. */
  async createBrowserContext(request: Api.BrowserContextCreateRequest & RequestOptions): Promise<Api.BrowserContextInfo> {
    return this.send({ method: 'POST', path: '/v1/browser/contexts' }, request);
  }

  /** Remove a profile that no browser is running on, with its logins. Scopes: full. */
  async deleteBrowserContext(id: string, request: RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'DELETE', path: `/v1/browser/contexts/${segment('id', id)}` }, request);
  }

  /** List the Chrome profiles that are paired with serve --extension. Any request chooses one with ?profile=. Scopes: full, agent. */
  async getBrowserProfiles(request: RequestOptions = {}): Promise<Api.BrowserProfileListResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/profiles' }, request);
  }

  /** End a Chrome profile's pairing. Its tabs stay open. Scopes: full. */
  async unpairBrowserProfile(name: string, request: RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'DELETE', path: `/v1/browser/profiles/${segment('name', name)}` }, request);
  }

  /** Ask the person for some sites' cookies and storage from their own Chrome. They have two minutes to agree. Scopes: full. */
  async borrowBrowserLogins(request: Api.BrowserLendRequest & RequestOptions): Promise<Api.BrowserLentLogins> {
    return this.send({ method: 'POST', path: '/v1/browser/profiles/logins' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Stage a file for an upload. It replaces the lane's file of that name. Scopes: full, agent. */
  async putBrowserFile(name: string, content: FileContent, request: Api.BrowserPutFileRequest & RequestOptions = {}): Promise<Api.BrowserFileInfo> {
    return this.send({ method: 'PUT', path: `/v1/browser/files/${segment('name', name)}`, content }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Get a file's bytes. A download that is under way is waited for. Scopes: full, agent. */
  async getBrowserFile(name: string, request: Api.BrowserFileRequest & RequestOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    return this.send({ method: 'GET', path: `/v1/browser/files/${segment('name', name)}`, answer: 'bytes' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Remove a staged file or a download, or cancel one that is under way. Scopes: full, agent. */
  async deleteBrowserFile(name: string, request: Api.BrowserFileRequest & RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'DELETE', path: `/v1/browser/files/${segment('name', name)}` }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Stage a small file for an upload. It replaces the lane's file of that name. Scopes: full, agent. */
  async writeBrowserFile(request: Api.BrowserWriteFileRequest & RequestOptions): Promise<Api.BrowserFileInfo> {
    return this.send({ method: 'POST', path: '/v1/browser/files' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List finished downloads and staged files. Each can be uploaded by its name. Scopes: full, agent. */
  async getBrowserFiles(request: Api.BrowserGetFilesRequest & RequestOptions = {}): Promise<Api.BrowserFilesResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/files' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Read a downloaded or staged text file or PDF. Scopes: full, agent. */
  async getBrowserFileText(name: string, request: Api.BrowserFileTextRequest & RequestOptions = {}): Promise<Api.BrowserFileTextResponse> {
    return this.send({ method: 'GET', path: `/v1/browser/files/${segment('name', name)}/text` }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Record a lane's current tab, whichever that becomes. It pauses while a hand-off is pending. Scopes: full. */
  async startBrowserRecording(request: Api.BrowserStartRecordingRequest & RequestOptions = {}): Promise<Api.BrowserRecordingInfo> {
    return this.send({ method: 'POST', path: '/v1/browser/recordings' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List the recordings, oldest first. Scopes: full. */
  async getBrowserRecordings(request: RequestOptions = {}): Promise<Api.BrowserRecordingsResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/recordings' }, request);
  }

  /** End a recording, unless it has ended. Scopes: full. */
  async stopBrowserRecording(id: string, request: RequestOptions = {}): Promise<Api.BrowserRecordingInfo> {
    return this.send({ method: 'POST', path: `/v1/browser/recordings/${segment('id', id)}/stop` }, request);
  }

  /** Get a recording as a WebM video, as far as it has been made. Scopes: full. */
  async getBrowserRecording(id: string, request: RequestOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    return this.send({ method: 'GET', path: `/v1/browser/recordings/${segment('id', id)}`, answer: 'bytes' }, request);
  }

  /** End a recording and remove it. Scopes: full. */
  async deleteBrowserRecording(id: string, request: RequestOptions = {}): Promise<Api.BrowserOk> {
    return this.send({ method: 'DELETE', path: `/v1/browser/recordings/${segment('id', id)}` }, request);
  }

  /** Run JavaScript in the page, and get its value as JSON. Given an element, it runs in that element's frame, with the element as `element`. Scopes: full. */
  async executeBrowserScript(request: Api.BrowserExecuteRequest & RequestOptions): Promise<Api.BrowserExecuteResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/execute' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Read the page, one element or a PDF as Markdown: the best way to read an article. Hidden text, navigation, footers and asides are left out. Scopes: full, agent. */
  async getBrowserMarkdown(request: Api.BrowserMarkdownRequest & RequestOptions = {}): Promise<Api.BrowserMarkdownResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/markdown' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Get the current HTML of one element, or of the page. A whole page is very long: prefer an element, or Markdown. Scopes: full, agent. */
  async getBrowserContent(request: Api.BrowserContentRequest & RequestOptions = {}): Promise<Api.BrowserContentResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/content' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Read the tables and grids of the page, or of one element, as rows of text. Scopes: full, agent. */
  async getBrowserTables(request: Api.BrowserTablesRequest & RequestOptions = {}): Promise<Api.BrowserTablesResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/tables' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** List every link of the page with its text and absolute URL, those in closed menus too. Scopes: full, agent. */
  async getBrowserLinks(request: Api.BrowserGetLinksRequest & RequestOptions = {}): Promise<Api.BrowserLinksResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/links' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Get the text of everything that matches each of several CSS selectors, in shadow roots and frames too. Scopes: full, agent. */
  async scrapeBrowser(request: Api.BrowserScrapeRequest & RequestOptions): Promise<Api.BrowserScrapeResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/scrape' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Read a page and those that it links to, nearest first, with the browser's logins. Your tabs stay as they are. Each page comes whole, so keep maxPages small. At the timeout you get the pages read so far. Scopes: full, agent. */
  async crawlBrowser(request: Api.BrowserCrawlRequest & RequestOptions): Promise<Api.BrowserCrawlResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/crawl' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Read the page, frames included, as an indented outline. Whatever can be used has a ref, such as e12, by which the actions take it. Give ref, name or selector to read only that part. Scopes: full, agent. */
  async getBrowserSnapshot(request: Api.BrowserSnapshotRequest & RequestOptions = {}): Promise<Api.BrowserSnapshotResponse> {
    return this.send({ method: 'GET', path: '/v1/browser/snapshot' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Wait until an element or a text appears or goes, or the URL matches. Actions wait for their own navigation, so use this for what a page loads later. Scopes: full, agent. */
  async browserWait(request: Api.BrowserWaitRequest & RequestOptions = {}): Promise<Api.BrowserWaitResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/wait' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Click an element, or a point. It scrolls there, waits for a navigation that follows, and fails with the obstacle when a person could not click. Scopes: full, agent. */
  async browserClick(request: Api.BrowserClickRequest & RequestOptions = {}): Promise<Api.BrowserClickResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/click' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Type into a field or an editor, or with no element where the focus is. The answer has what the field holds afterwards. Scopes: full, agent. */
  async browserType(request: Api.BrowserTypeRequest & RequestOptions): Promise<Api.BrowserTypeResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/type' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Press one key or chord, on an element or on whatever has the focus. Scopes: full, agent. */
  async browserPress(request: Api.BrowserPressRequest & RequestOptions): Promise<Api.BrowserActionResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/press' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Choose options of a select, a combobox or a listbox. Scopes: full, agent. */
  async browserSelect(request: Api.BrowserSelectRequest & RequestOptions): Promise<Api.BrowserSelectResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/select' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Move the mouse onto an element, to open a menu or a tooltip. Scopes: full, agent. */
  async browserHover(request: Api.BrowserHoverRequest & RequestOptions = {}): Promise<Api.BrowserActionResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/hover' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Drag from an element or a point to another: to reorder, to drop, or to move a slider's thumb. Scopes: full, agent. */
  async browserDrag(request: Api.BrowserDragRequest & RequestOptions): Promise<Api.BrowserDragResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/drag' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Scroll the page, or the nearest scrollable box of an element. Other actions scroll by themselves: this is for lists that load more. Scopes: full, agent. */
  async browserScroll(request: Api.BrowserScrollRequest & RequestOptions = {}): Promise<Api.BrowserScrollResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/scroll' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Give a staged or downloaded file to a file input or to the button that asks for one. After fileChooser, it needs no element. Scopes: full, agent. */
  async browserUpload(request: Api.BrowserUploadRequest & RequestOptions): Promise<Api.BrowserActionResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/upload' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Do what a call of Anthropic's or OpenAI's computer-use tool asks, and take a picture of the tab. Scopes: full, agent. */
  async browserComputer(request: Api.BrowserComputerRequest & RequestOptions = {}): Promise<Api.BrowserComputerResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/computer' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Take a picture of the viewport, of the whole page, or of one element. To find something to act on, take a snapshot. Scopes: full, agent. */
  async takeBrowserScreenshot(request: Api.BrowserScreenshotRequest & RequestOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    return this.send({ method: 'GET', path: '/v1/browser/screenshot', answer: 'bytes' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Print the page to a PDF. Scopes: full, agent. */
  async getBrowserPdf(request: Api.BrowserPdfRequest & RequestOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    return this.send({ method: 'GET', path: '/v1/browser/pdf', answer: 'bytes' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** Run up to 50 steps in order, such as [{"action":"type","ref":"e3","text":"Ada"},{"action":"click","name":"Save"}]. It stops at the first failure. After a navigation, use name or selector, not ref. Scopes: full, agent. */
  async browserBatch(request: Api.BrowserBatchRequest & RequestOptions): Promise<Api.BrowserBatchResponse> {
    return this.send({ method: 'POST', path: '/v1/browser/batch' }, { ...request, lane: request.lane ?? this.laneName });
  }

  /** CDP discovery, with a URL that works from where the caller is. Scopes: full. */
  async getCdpVersion(request: RequestOptions = {}): Promise<Api.CdpVersion> {
    return this.send({ method: 'GET', path: '/json/version' }, request);
  }

  /** The CDP targets, each with the URL of its socket. Scopes: full. */
  async getCdpTargets(request: RequestOptions = {}): Promise<Api.CdpTarget[]> {
    return this.send({ method: 'GET', path: '/json/list' }, request);
  }

  /** Run an action with the fields and scopes of the route that it stands for. A failure has the status of its problem. Scopes: full, agent, control. */
  async runCommand(request: Api.BrowserCommandRequest & RequestOptions): Promise<Api.BrowserCommandResponse> {
    return this.send({ method: 'POST', path: '/command' }, request);
  }

  /** The OpenAPI document. */
  async getOpenApi(request: RequestOptions = {}): Promise<Record<string, unknown>> {
    return this.send({ method: 'GET', path: '/openapi.json' }, request);
  }

  /** Whether the agent is alive. */
  async getHealth(request: RequestOptions = {}): Promise<string> {
    return this.send({ method: 'GET', path: '/healthz', answer: 'text' }, request);
  }

  /** Whether the agent serves. It does so with a stopped browser too. */
  async getReadiness(request: RequestOptions = {}): Promise<string> {
    return this.send({ method: 'GET', path: '/readyz', answer: 'text' }, request);
  }

  /** Prometheus metrics. They are not served under a session's prefix. */
  async getMetrics(request: RequestOptions = {}): Promise<string> {
    return this.send({ method: 'GET', path: '/metrics', answer: 'text' }, request);
  }
}
