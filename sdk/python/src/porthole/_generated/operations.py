# `npm run docs` generates this file from the agent's OpenAPI document. Do not edit it.

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from .._call import Call, T, document_body, file_body, segment
from . import types as api


class Operations(ABC):
    """A method for each of the agent's routes."""

    @abstractmethod
    def _lane(self, asked: str | None) -> str | None: ...

    @abstractmethod
    def _send(self, call: Call[T]) -> T: ...

    def start_browser(
        self,
        *,
        width: int | None = None,
        height: int | None = None,
        dpi: int | None = None,
        url: str | None = None,
        headless: bool | None = None,
        context_id: str | None = None,
        streaming: bool | None = None,
    ) -> api.BrowserStatusResponse:
        """Start the browser, and wait until it answers. Scopes: full.

        Args:
            width: The viewport's width in CSS pixels.
            height: The viewport's height in CSS pixels.
            dpi: 96 is one device pixel for each CSS pixel.
            url: The first page.
            headless: True runs it with no display.
            context_id: The context whose profile to open. Default: 'default'.
            streaming: True runs Neko, which gives the live view WebRTC video.
        """
        _call: Call[api.BrowserStatusResponse] = Call("POST", "/v1/browser/start", {"width": width, "height": height, "dpi": dpi, "url": url, "headless": headless, "contextId": context_id, "streaming": streaming})
        return self._send(_call)

    def stop_browser(
        self,
    ) -> api.BrowserStopResponse:
        """Stop the browser in order. It stays stopped until it is started again. Scopes: full."""
        _call: Call[api.BrowserStopResponse] = Call("POST", "/v1/browser/stop", {})
        return self._send(_call)

    def get_browser_status(
        self,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserStatusResponse:
        """Whether the browser runs, and why not. It never waits for a page. Scopes: full, agent, control, view.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserStatusResponse] = Call("GET", "/v1/browser/status", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_navigate(
        self,
        *,
        url: str,
        wait_until: Literal["load", "domcontentloaded", "networkidle"] | None = None,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserNavigateResponse:
        """Open a URL in the current tab, and wait for it to load. Scopes: full, agent, control.

        Args:
            url: An absolute URL.
            wait_until: How far the page must load. Default: load.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserNavigateResponse] = Call("POST", "/v1/browser/navigate", {"url": url, "waitUntil": wait_until, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_back(
        self,
        *,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserPageInfo:
        """Go back one page, and wait for it to load. Scopes: full, agent, control.

        Args:
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserPageInfo] = Call("POST", "/v1/browser/back", {"observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_forward(
        self,
        *,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserPageInfo:
        """Go forward one page, and wait for it to load. Scopes: full, agent, control.

        Args:
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserPageInfo] = Call("POST", "/v1/browser/forward", {"observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_reload(
        self,
        *,
        ignore_cache: bool | None = None,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserPageInfo:
        """Load the current page again. A page that a form led to sends that form again. Scopes: full, agent, control.

        Args:
            ignore_cache: Fetch everything again, whatever is cached.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserPageInfo] = Call("POST", "/v1/browser/reload", {"ignoreCache": ignore_cache, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_dialog(
        self,
        *,
        accept: bool,
        text: str | None = None,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserDialogResponse:
        """Answer the open alert, confirm, prompt, auth or leave-page dialog. Most hold their tab up until then. Scopes: full, agent, control.

        Args:
            accept: True for OK or Leave, false for Cancel or Stay.
            text: A prompt's answer. Default: what it suggests. For auth, USER:PASSWORD.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserDialogResponse] = Call("POST", "/v1/browser/dialog", {"accept": accept, "text": text, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_tabs(
        self,
        *,
        url_pattern: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserTabListResponse:
        """List the open tabs. Page operations work on the one that is marked active. Scopes: full, agent.

        Args:
            url_pattern: Only tabs whose URL contains this text. A * stands for any text.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserTabListResponse] = Call("GET", "/v1/browser/tabs", {"urlPattern": url_pattern, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def create_browser_tab(
        self,
        *,
        url: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserTabInfo:
        """Open a new tab, make it the current one, and wait for its page to load. Scopes: full, agent.

        Args:
            url: An absolute URL. Default: a blank page.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserTabInfo] = Call("POST", "/v1/browser/tabs", {"url": url, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def activate_browser_tab(
        self,
        id: str,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserTabInfo:
        """Make a tab the current one. Scopes: full, agent.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserTabInfo] = Call("POST", f"/v1/browser/tabs/{segment('id', id)}/activate", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def close_browser_tab(
        self,
        id: str,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserOk:
        """Close a tab, even one that is stuck. The tab that was current before it is current again. Scopes: full, agent.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserOk] = Call("DELETE", f"/v1/browser/tabs/{segment('id', id)}", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_lanes(
        self,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserLaneListResponse:
        """List the lanes, each with the page that it is on. It does not count as activity. Scopes: full, agent, control.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserLaneListResponse] = Call("GET", "/v1/browser/lanes", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def close_browser_lane(
        self,
        name: str,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserOk:
        """Close a lane and all of its tabs, and cancel its hand-off. Its files stay. Scopes: full, agent.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserOk] = Call("DELETE", f"/v1/browser/lanes/{segment('name', name)}", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def create_browser_handoff(
        self,
        *,
        instruction: str,
        ttl_seconds: int | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserHandoffInfo:
        """Give the lane to a person. Until the hand-off ends, agent tokens get 423 there. Scopes: full, agent.

        Args:
            instruction: What the person should do, such as 'Sign in to example.com'. They see it above the page.
            ttl_seconds: How long the person has. Default: 600.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserHandoffInfo] = Call("POST", "/v1/browser/handoffs", {"instruction": instruction, "ttlSeconds": ttl_seconds, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_handoffs(
        self,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserHandoffListResponse:
        """List the pending hand-offs, and the latest that have ended. Scopes: full, agent, control.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserHandoffListResponse] = Call("GET", "/v1/browser/handoffs", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_handoff(
        self,
        id: str,
        *,
        wait: int | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserHandoffInfo:
        """Read a hand-off's state, or wait for its end. Scopes: full, agent, control.

        Args:
            wait: Milliseconds to wait for its end. Default: 0.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserHandoffInfo] = Call("GET", f"/v1/browser/handoffs/{segment('id', id)}", {"wait": wait, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def cancel_browser_handoff(
        self,
        id: str,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserOk:
        """Take the lane back. A hand-off that has ended stays as it ended. Scopes: full, agent.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserOk] = Call("DELETE", f"/v1/browser/handoffs/{segment('id', id)}", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def extend_browser_handoff(
        self,
        id: str,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserHandoffInfo:
        """Give the person 10 more minutes, up to an hour in all. A hand-off that has ended stays as it ended. Scopes: full, control.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserHandoffInfo] = Call("POST", f"/v1/browser/handoffs/{segment('id', id)}/extend", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def finish_browser_handoff(
        self,
        id: str,
        *,
        declined: bool | None = None,
        note: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserHandoffInfo:
        """Give the lane back, as the person. A hand-off that has ended stays as it ended. Scopes: full, control.

        Args:
            declined: True when the person will not or cannot do it.
            note: A message for the asker.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserHandoffInfo] = Call("POST", f"/v1/browser/handoffs/{segment('id', id)}/finish", {"declined": declined, "note": note, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_credentials(
        self,
    ) -> api.BrowserCredentialListResponse:
        """List the stored credentials, without their secrets. Scopes: full, agent."""
        _call: Call[api.BrowserCredentialListResponse] = Call("GET", "/v1/browser/credentials", {})
        return self._send(_call)

    def browser_sign_in(
        self,
        *,
        credential: str | None = None,
        url: str | None = None,
        signed_in_text: str | None = None,
        signed_in_selector: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserSignInResponse:
        """Sign in with a stored credential, which you never see. On needs-person, ask a person. Scopes: full, agent.

        Args:
            credential: Its name. Default: the only one for this origin.
            url: A page with the form, or that leads to it. Default: the tab's.
            signed_in_text: Text that shows only when signed in.
            signed_in_selector: An element that shows only when signed in.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserSignInResponse] = Call("POST", "/v1/browser/sign-in", {"credential": credential, "url": url, "signedInText": signed_in_text, "signedInSelector": signed_in_selector, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def create_browser_token(
        self,
        *,
        scope: Literal["full", "agent", "control", "view"],
        ttl_seconds: int,
        lane: str | None = None,
        name: str | None = None,
    ) -> api.BrowserTokenResponse:
        """Make a token for this session, with a scope, a lifetime and perhaps one lane. Scopes: full.

        Args:
            scope: What the token may do.
            ttl_seconds: How long it works. It never outlasts the caller's own token.
            lane: The only lane that it sees. Default: those that the caller sees.
            name: Whose it is, for the audit log.
        """
        _call: Call[api.BrowserTokenResponse] = Call("POST", "/v1/browser/tokens", {"scope": scope, "ttlSeconds": ttl_seconds, "lane": self._lane(lane), "name": name})
        return self._send(_call)

    def revoke_browser_token(
        self,
        id: str,
    ) -> api.BrowserOk:
        """Revoke one token for good, with those made from it, and close their sockets. Scopes: full."""
        _call: Call[api.BrowserOk] = Call("DELETE", f"/v1/browser/tokens/{segment('id', id)}", {})
        return self._send(_call)

    def get_browser_console(
        self,
        *,
        level: Literal["debug", "log", "info", "warning", "error"] | None = None,
        limit: int | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserConsoleResponse:
        """Read the pages' console: their messages, uncaught errors and failed loads. Scopes: full, agent.

        Args:
            level: Only messages of this level.
            limit: How many of the newest to give. Default: 100.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserConsoleResponse] = Call("GET", "/v1/browser/console", {"level": level, "limit": limit, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def clear_browser_console(
        self,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserOk:
        """Forget the console's messages. Scopes: full, agent.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserOk] = Call("DELETE", "/v1/browser/console", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_network(
        self,
        *,
        limit: int | None = None,
        url_pattern: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserNetworkResponse:
        """List the pages' recent requests with their statuses, without bodies. It shows whether a form was sent. Scopes: full, agent.

        Args:
            limit: How many of the newest to give. Default: 100.
            url_pattern: Only URLs that contain this text. A * stands for any text.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserNetworkResponse] = Call("GET", "/v1/browser/network", {"limit": limit, "urlPattern": url_pattern, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_timeline(
        self,
        *,
        after: int | None = None,
        limit: int | None = None,
    ) -> api.BrowserTimelineResponse:
        """List what has happened: who did what, and how it went. Scopes: full.

        Args:
            after: Only entries with a higher seq. Default: from the oldest that is kept.
            limit: How many to give at most. Default: 200.
        """
        _call: Call[api.BrowserTimelineResponse] = Call("GET", "/v1/browser/timeline", {"after": after, "limit": limit})
        return self._send(_call)

    def get_browser_timeline_screenshot(
        self,
        seq: int,
    ) -> bytes:
        """Get the page after a step, as a JPEG. Scopes: full."""
        _call: Call[bytes] = Call("GET", f"/v1/browser/timeline/{segment('seq', seq)}/screenshot", {}, answer="bytes")
        return self._send(_call)

    def get_browser_har(
        self,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserHarResponse:
        """Get the network log as HAR 1.2, without cookies, authorization headers or bodies. Scopes: full.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserHarResponse] = Call("GET", "/v1/browser/har", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_cookies(
        self,
        *,
        url: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserCookiesResponse:
        """List the browser's cookies, which all lanes share. Scopes: full.

        Args:
            url: Only the cookies that a request to this URL would carry.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserCookiesResponse] = Call("GET", "/v1/browser/cookies", {"url": url, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def set_browser_cookies(
        self,
        *,
        cookies: list[api.BrowserCookieInput],
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserOk:
        """Set cookies. When the browser refuses some, the others are set, and the error names those. Scopes: full.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserOk] = Call("POST", "/v1/browser/cookies", {"cookies": cookies, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def delete_browser_cookies(
        self,
        *,
        name: str | None = None,
        domain: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserOk:
        """Remove the cookies that match, or all of them. Scopes: full.

        Args:
            name: Only cookies with this name.
            domain: Only cookies of exactly this domain, with or without a leading dot.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserOk] = Call("DELETE", "/v1/browser/cookies", {"name": name, "domain": domain, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_storage_state(
        self,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserStorageState:
        """The cookies, localStorage and IndexedDB, as Playwright's storageState. Scopes: full.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserStorageState] = Call("GET", "/v1/browser/storage-state", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def set_browser_storage_state(
        self,
        document: api.BrowserStorageState | bytes | str,
        *,
        merge: bool | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserOk:
        """Replace the logins with Playwright's storageState, or add a cookie-export extension's list or a cookies.txt. With merge, a storageState adds too. When some entries cannot be used, the others are set, and the error names those. Scopes: full.

        Args:
            merge: True keeps the logins that the body does not name.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserOk] = Call("PUT", "/v1/browser/storage-state", {"merge": merge, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout}, body=document_body(document))
        return self._send(_call)

    def get_browser_contexts(
        self,
    ) -> api.BrowserContextListResponse:
        """List the profiles in the state folder. Scopes: full."""
        _call: Call[api.BrowserContextListResponse] = Call("GET", "/v1/browser/contexts", {})
        return self._send(_call)

    def create_browser_context(
        self,
        *,
        name: str,
    ) -> api.BrowserContextInfo:
        """Make an empty profile. POST /start opens it by its id. Scopes: full.

        Args:
            name: A label for people.
        """
        _call: Call[api.BrowserContextInfo] = Call("POST", "/v1/browser/contexts", {"name": name})
        return self._send(_call)

    def delete_browser_context(
        self,
        id: str,
    ) -> api.BrowserOk:
        """Remove a profile that no browser is running on, with its logins. Scopes: full."""
        _call: Call[api.BrowserOk] = Call("DELETE", f"/v1/browser/contexts/{segment('id', id)}", {})
        return self._send(_call)

    def get_browser_profiles(
        self,
    ) -> api.BrowserProfileListResponse:
        """List the Chrome profiles that are paired with serve --extension. Any request chooses one with ?profile=. Scopes: full, agent."""
        _call: Call[api.BrowserProfileListResponse] = Call("GET", "/v1/browser/profiles", {})
        return self._send(_call)

    def unpair_browser_profile(
        self,
        name: str,
    ) -> api.BrowserOk:
        """End a Chrome profile's pairing. Its tabs stay open. Scopes: full."""
        _call: Call[api.BrowserOk] = Call("DELETE", f"/v1/browser/profiles/{segment('name', name)}", {})
        return self._send(_call)

    def borrow_browser_logins(
        self,
        *,
        sites: list[str],
        destination: str,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserLentLogins:
        """Ask the person for some sites' cookies and storage from their own Chrome. They have two minutes to agree. Scopes: full.

        Args:
            sites: Hosts, such as app.example.com. A host does not stand for its subdomains.
            destination: Where the logins will go, in words that the person is shown.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserLentLogins] = Call("POST", "/v1/browser/profiles/logins", {"sites": sites, "destination": destination, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def put_browser_file(
        self,
        name: str,
        content: bytes | str,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserFileInfo:
        """Stage a file for an upload. It replaces the lane's file of that name. Scopes: full, agent.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserFileInfo] = Call("PUT", f"/v1/browser/files/{segment('name', name)}", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout}, body=file_body(content))
        return self._send(_call)

    def get_browser_file(
        self,
        name: str,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> bytes:
        """Get a file's bytes. A download that is under way is waited for. Scopes: full, agent.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[bytes] = Call("GET", f"/v1/browser/files/{segment('name', name)}", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout}, answer="bytes")
        return self._send(_call)

    def delete_browser_file(
        self,
        name: str,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserOk:
        """Remove a staged file or a download, or cancel one that is under way. Scopes: full, agent.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserOk] = Call("DELETE", f"/v1/browser/files/{segment('name', name)}", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def write_browser_file(
        self,
        *,
        name: str,
        text: str | None = None,
        base64: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserFileInfo:
        """Stage a small file for an upload. It replaces the lane's file of that name. Scopes: full, agent.

        Args:
            name: The name that a page sees when the file is uploaded to it.
            text: Its content, stored as UTF-8.
            base64: Its bytes, in place of text.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserFileInfo] = Call("POST", "/v1/browser/files", {"name": name, "text": text, "base64": base64, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_files(
        self,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserFilesResponse:
        """List finished downloads and staged files. Each can be uploaded by its name. Scopes: full, agent.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserFilesResponse] = Call("GET", "/v1/browser/files", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_file_text(
        self,
        name: str,
        *,
        max_chars: int | None = None,
        offset: int | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserFileTextResponse:
        """Read a downloaded or staged text file or PDF. Scopes: full, agent.

        Args:
            max_chars: The most characters to give; 0 for all. Default: 50000.
            offset: Where to go on from: the nextOffset of the last answer.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserFileTextResponse] = Call("GET", f"/v1/browser/files/{segment('name', name)}/text", {"maxChars": max_chars, "offset": offset, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def start_browser_recording(
        self,
        *,
        fps: int | None = None,
        max_bytes: int | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserRecordingInfo:
        """Record a lane's current tab, whichever that becomes. It pauses while a hand-off is pending. Scopes: full.

        Args:
            fps: Frames a second. Default: 10.
            max_bytes: The recording ends before its file passes this size. Default: 128 MiB.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserRecordingInfo] = Call("POST", "/v1/browser/recordings", {"fps": fps, "maxBytes": max_bytes, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_recordings(
        self,
    ) -> api.BrowserRecordingsResponse:
        """List the recordings, oldest first. Scopes: full."""
        _call: Call[api.BrowserRecordingsResponse] = Call("GET", "/v1/browser/recordings", {})
        return self._send(_call)

    def stop_browser_recording(
        self,
        id: str,
    ) -> api.BrowserRecordingInfo:
        """End a recording, unless it has ended. Scopes: full."""
        _call: Call[api.BrowserRecordingInfo] = Call("POST", f"/v1/browser/recordings/{segment('id', id)}/stop", {})
        return self._send(_call)

    def get_browser_recording(
        self,
        id: str,
    ) -> bytes:
        """Get a recording as a WebM video, as far as it has been made. Scopes: full."""
        _call: Call[bytes] = Call("GET", f"/v1/browser/recordings/{segment('id', id)}", {}, answer="bytes")
        return self._send(_call)

    def delete_browser_recording(
        self,
        id: str,
    ) -> api.BrowserOk:
        """End a recording and remove it. Scopes: full."""
        _call: Call[api.BrowserOk] = Call("DELETE", f"/v1/browser/recordings/{segment('id', id)}", {})
        return self._send(_call)

    def execute_browser_script(
        self,
        *,
        expression: str,
        await_promise: bool | None = None,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserExecuteResponse:
        """Run JavaScript in the page, and get its value as JSON. Given an element, it runs in that element's frame, with the element as `element`. Scopes: full.

        Args:
            expression: JavaScript, as typed into the console. Its last value is the result.
            await_promise: Whether to wait for a promise and give its value. Default: true.
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserExecuteResponse] = Call("POST", "/v1/browser/execute", {"expression": expression, "awaitPromise": await_promise, "selector": selector, "ref": ref, "name": name, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_markdown(
        self,
        *,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        max_chars: int | None = None,
        offset: int | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserMarkdownResponse:
        """Read the page, one element or a PDF as Markdown: the best way to read an article. Hidden text, navigation, footers and asides are left out. Scopes: full, agent.

        Args:
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            max_chars: The most characters to give; 0 for all. Default: 50000.
            offset: Where to go on from: the nextOffset of the last answer.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserMarkdownResponse] = Call("GET", "/v1/browser/markdown", {"selector": selector, "ref": ref, "name": name, "maxChars": max_chars, "offset": offset, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_content(
        self,
        *,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserContentResponse:
        """Get the current HTML of one element, or of the page. A whole page is very long: prefer an element, or Markdown. Scopes: full, agent.

        Args:
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserContentResponse] = Call("GET", "/v1/browser/content", {"selector": selector, "ref": ref, "name": name, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_tables(
        self,
        *,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserTablesResponse:
        """Read the tables and grids of the page, or of one element, as rows of text. Scopes: full, agent.

        Args:
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserTablesResponse] = Call("GET", "/v1/browser/tables", {"selector": selector, "ref": ref, "name": name, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_links(
        self,
        *,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserLinksResponse:
        """List every link of the page with its text and absolute URL, those in closed menus too. Scopes: full, agent.

        Args:
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserLinksResponse] = Call("GET", "/v1/browser/links", {"lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def scrape_browser(
        self,
        *,
        selectors: Mapping[str, str],
        url: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserScrapeResponse:
        """Get the text of everything that matches each of several CSS selectors, in shadow roots and frames too. Scopes: full, agent.

        Args:
            selectors: A CSS selector for each name that you choose, such as {"prices": ".item .price"}.
            url: A page to open in the current tab first.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserScrapeResponse] = Call("POST", "/v1/browser/scrape", {"selectors": selectors, "url": url, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def crawl_browser(
        self,
        *,
        url: str,
        max_pages: int | None = None,
        max_depth: int | None = None,
        allowed_domains: list[str] | None = None,
        extract: Literal["markdown", "html", "text", "links"] | None = None,
        page_timeout: int | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserCrawlResponse:
        """Read a page and those that it links to, nearest first, with the browser's logins. Your tabs stay as they are. Each page comes whole, so keep maxPages small. At the timeout you get the pages read so far. Scopes: full, agent.

        Args:
            url: The http or https page to start from.
            max_pages: The most pages to give. Default: 10.
            max_depth: How many links to go from the start. Default: 2.
            allowed_domains: The hosts to follow links to, such as example.com, with their subdomains. Default: the start's host.
            extract: The form of each page's content. Default: markdown.
            page_timeout: How long one page may take to load, in ms. Default: 10000.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserCrawlResponse] = Call("POST", "/v1/browser/crawl", {"url": url, "maxPages": max_pages, "maxDepth": max_depth, "allowedDomains": allowed_domains, "extract": extract, "pageTimeout": page_timeout, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_browser_snapshot(
        self,
        *,
        interactive: bool | None = None,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        query: str | None = None,
        max_chars: int | None = None,
        offset: int | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserSnapshotResponse:
        """Read the page, frames included, as an indented outline. Whatever can be used has a ref, such as e12, by which the actions take it. Give ref, name or selector to read only that part. Scopes: full, agent.

        Args:
            interactive: Only alerts, and what can be clicked, typed in, dragged or scrolled.
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            query: Only the lines that hold this text, in any case, with their ancestors and their row.
            max_chars: The most characters to give; 0 for all. Default: 50000.
            offset: Where to go on from: the nextOffset of the last answer.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserSnapshotResponse] = Call("GET", "/v1/browser/snapshot", {"interactive": interactive, "selector": selector, "ref": ref, "name": name, "query": query, "maxChars": max_chars, "offset": offset, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_wait(
        self,
        *,
        selector: str | None = None,
        text: str | None = None,
        url: str | None = None,
        state: Literal["visible", "hidden", "attached", "detached"] | None = None,
        ms: int | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserWaitResponse:
        """Wait until an element or a text appears or goes, or the URL matches. Actions wait for their own navigation, so use this for what a page loads later. Scopes: full, agent.

        Args:
            selector: A CSS selector, through shadow roots and frames.
            text: Text on the page, or in the selector's element, in any case.
            url: Text in the tab's URL. A * stands for any text.
            state: What to wait for. Default: visible.
            ms: Milliseconds to wait, in place of a condition.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserWaitResponse] = Call("POST", "/v1/browser/wait", {"selector": selector, "text": text, "url": url, "state": state, "ms": ms, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_click(
        self,
        *,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        x: float | None = None,
        y: float | None = None,
        button: Literal["left", "right", "middle"] | None = None,
        click_count: int | None = None,
        modifiers: list[Literal["Alt", "Control", "Meta", "Shift"]] | None = None,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserClickResponse:
        """Click an element, or a point. It scrolls there, waits for a navigation that follows, and fails with the obstacle when a person could not click. Scopes: full, agent.

        Args:
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            x: CSS pixels from the viewport's left edge, in place of an element.
            y: CSS pixels from the viewport's top edge.
            button: Default: left.
            click_count: 2 for a double click. Default: 1.
            modifiers: Keys to hold during the click.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserClickResponse] = Call("POST", "/v1/browser/click", {"selector": selector, "ref": ref, "name": name, "x": x, "y": y, "button": button, "clickCount": click_count, "modifiers": modifiers, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_type(
        self,
        *,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        text: str,
        delay: int | None = None,
        clear: bool | None = None,
        submit: bool | None = None,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserTypeResponse:
        """Type into a field or an editor, or with no element where the focus is. The answer has what the field holds afterwards. Scopes: full, agent.

        Args:
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            text: A newline is Enter. A date input takes an ISO date.
            delay: Milliseconds between keys. Default: 0.
            clear: Replace what the field holds. Without it, the text is added.
            submit: Press Enter afterwards.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserTypeResponse] = Call("POST", "/v1/browser/type", {"selector": selector, "ref": ref, "name": name, "text": text, "delay": delay, "clear": clear, "submit": submit, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_press(
        self,
        *,
        key: str,
        repeat: int | None = None,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserActionResponse:
        """Press one key or chord, on an element or on whatever has the focus. Scopes: full, agent.

        Args:
            key: A key or a chord, such as Enter, ArrowDown or Control+a.
            repeat: How many times. Default: 1.
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserActionResponse] = Call("POST", "/v1/browser/press", {"key": key, "repeat": repeat, "selector": selector, "ref": ref, "name": name, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_select(
        self,
        *,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        value: str | list[str],
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserSelectResponse:
        """Choose options of a select, a combobox or a listbox. Scopes: full, agent.

        Args:
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            value: An option's value or label, or a list of them.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserSelectResponse] = Call("POST", "/v1/browser/select", {"selector": selector, "ref": ref, "name": name, "value": value, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_hover(
        self,
        *,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        at: api.BrowserPoint | None = None,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserActionResponse:
        """Move the mouse onto an element, to open a menu or a tooltip. Scopes: full, agent.

        Args:
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            at: A point of the viewport, in place of an element.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserActionResponse] = Call("POST", "/v1/browser/hover", {"selector": selector, "ref": ref, "name": name, "at": at, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_drag(
        self,
        *,
        from_: api.BrowserSpot,
        to: api.BrowserSpot,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserDragResponse:
        """Drag from an element or a point to another: to reorder, to drop, or to move a slider's thumb. Scopes: full, agent.

        Args:
            from_: What to pick up.
            to: Where to let go.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserDragResponse] = Call("POST", "/v1/browser/drag", {"from": from_, "to": to, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_scroll(
        self,
        *,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        x: float | None = None,
        y: float | None = None,
        direction: Literal["up", "down", "left", "right", "top", "bottom"] | None = None,
        at: api.BrowserPoint | None = None,
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserScrollResponse:
        """Scroll the page, or the nearest scrollable box of an element. Other actions scroll by themselves: this is for lists that load more. Scopes: full, agent.

        Args:
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            x: Pixels to the right; negative for left.
            y: Pixels down; negative for up.
            direction: A page that way, or to the top or bottom, in place of x and y.
            at: A point of the viewport, in place of an element.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserScrollResponse] = Call("POST", "/v1/browser/scroll", {"selector": selector, "ref": ref, "name": name, "x": x, "y": y, "direction": direction, "at": at, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_upload(
        self,
        *,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        path: str | list[str],
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserActionResponse:
        """Give a staged or downloaded file to a file input or to the button that asks for one. After fileChooser, it needs no element. Scopes: full, agent.

        Args:
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            path: The name or path of a staged file, or a list of them.
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserActionResponse] = Call("POST", "/v1/browser/upload", {"selector": selector, "ref": ref, "name": name, "path": path, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def browser_computer(
        self,
        *,
        anthropic: Any | None = None,
        openai: Any | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserComputerResponse:
        """Do what a call of Anthropic's or OpenAI's computer-use tool asks, and take a picture of the tab. Scopes: full, agent.

        Args:
            anthropic: The input of a call of Anthropic's computer tool, unchanged. For its toolset, the whole tool_use block.
            openai: OpenAI's computer_call, or its action or its list of actions, unchanged.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserComputerResponse] = Call("POST", "/v1/browser/computer", {"anthropic": anthropic, "openai": openai, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def take_browser_screenshot(
        self,
        *,
        format: Literal["png", "jpeg", "webp"] | None = None,
        quality: int | None = None,
        full_page: bool | None = None,
        top: int | None = None,
        height: int | None = None,
        annotate: bool | None = None,
        clip: str | None = None,
        max_width: int | None = None,
        selector: str | None = None,
        ref: str | None = None,
        name: str | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> bytes:
        """Take a picture of the viewport, of the whole page, or of one element. To find something to act on, take a snapshot. Scopes: full, agent.

        Args:
            format: Default: png.
            quality: For jpeg and webp.
            full_page: The whole page, not only what is in the viewport.
            top: With fullPage: how many CSS pixels down the page to start. Default: 0.
            height: With fullPage: the most CSS pixels to take. Default: down to the end.
            annotate: Draw each ref on its element.
            clip: x,y,width,height in CSS pixels: a part of the viewport, or with fullPage of the page.
            max_width: Make a wider picture this many pixels wide.
            selector: The element, by CSS selector, through shadow roots and frames. The first visible match is used.
            ref: The element, by its ref in a snapshot, such as e12. This is the surest way.
            name: The element, by its whole accessible name or visible text.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[bytes] = Call("GET", "/v1/browser/screenshot", {"format": format, "quality": quality, "fullPage": full_page, "top": top, "height": height, "annotate": annotate, "clip": clip, "maxWidth": max_width, "selector": selector, "ref": ref, "name": name, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout}, answer="bytes")
        return self._send(_call)

    def get_browser_pdf(
        self,
        *,
        format: Literal["a4", "letter", "legal"] | None = None,
        landscape: bool | None = None,
        print_background: bool | None = None,
        scale: float | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> bytes:
        """Print the page to a PDF. Scopes: full, agent.

        Args:
            format: The paper. Default: letter.
            landscape: Turn the paper on its side.
            print_background: Print backgrounds too.
            scale: How much to enlarge the page. Default: 1.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[bytes] = Call("GET", "/v1/browser/pdf", {"format": format, "landscape": landscape, "printBackground": print_background, "scale": scale, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout}, answer="bytes")
        return self._send(_call)

    def browser_batch(
        self,
        *,
        steps: list[api.BrowserBatchStep],
        observe: Literal["changes", "none"] | None = None,
        lane: str | None = None,
        tab_id: str | None = None,
        timeout: int | None = None,
    ) -> api.BrowserBatchResponse:
        """Run up to 50 steps in order, such as [{"action":"type","ref":"e3","text":"Ada"},{"action":"click","name":"Save"}]. It stops at the first failure. After a navigation, use name or selector, not ref. Scopes: full, agent.

        Args:
            observe: With changes, the answer says what changed on the page. Default: changes over MCP, and none over REST.
            lane: The lane to work in: a named set of tabs, made on first use. Default: the token's lane, or 'default'.
            tab_id: The tab to work on. Default: the lane's current tab.
            timeout: Milliseconds for the whole request. Default: 30000.
        """
        _call: Call[api.BrowserBatchResponse] = Call("POST", "/v1/browser/batch", {"steps": steps, "observe": observe, "lane": self._lane(lane), "tabId": tab_id, "timeout": timeout})
        return self._send(_call)

    def get_cdp_version(
        self,
    ) -> api.CdpVersion:
        """CDP discovery, with a URL that works from where the caller is. Scopes: full."""
        _call: Call[api.CdpVersion] = Call("GET", "/json/version", {})
        return self._send(_call)

    def get_cdp_targets(
        self,
    ) -> list[api.CdpTarget]:
        """The CDP targets, each with the URL of its socket. Scopes: full."""
        _call: Call[list[api.CdpTarget]] = Call("GET", "/json/list", {})
        return self._send(_call)

    def run_command(
        self,
        *,
        action: Literal["navigate", "find_tab", "evaluate", "snapshot", "click", "fill", "network", "upload", "screenshot", "save_as_pdf", "list_tabs", "close_tab", "close_session"],
        args: Mapping[str, Any] | None = None,
        session: str | None = None,
        profile: str | None = None,
    ) -> api.BrowserCommandResponse:
        """Run an action with the fields and scopes of the route that it stands for. A failure has the status of its problem. Scopes: full, agent, control.

        Args:
            action: What to do.
            args: The fields of the action's route.
            session: The lane. Default: the token's lane, or 'default'.
            profile: With serve --extension, the Chrome profile's name or e-mail address.
        """
        _call: Call[api.BrowserCommandResponse] = Call("POST", "/command", {"action": action, "args": args, "session": self._lane(session), "profile": profile})
        return self._send(_call)

    def get_open_api(
        self,
    ) -> dict[str, Any]:
        """The OpenAPI document."""
        _call: Call[dict[str, Any]] = Call("GET", "/openapi.json", {})
        return self._send(_call)

    def get_health(
        self,
    ) -> str:
        """Whether the agent is alive."""
        _call: Call[str] = Call("GET", "/healthz", {}, answer="text")
        return self._send(_call)

    def get_readiness(
        self,
    ) -> str:
        """Whether the agent serves. It does so with a stopped browser too."""
        _call: Call[str] = Call("GET", "/readyz", {}, answer="text")
        return self._send(_call)

    def get_metrics(
        self,
    ) -> str:
        """Prometheus metrics. They are not served under a session's prefix."""
        _call: Call[str] = Call("GET", "/metrics", {}, answer="text")
        return self._send(_call)
