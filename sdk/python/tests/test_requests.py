"""What the clients send, and what they make of answers that a healthy agent never gives."""

import json
import os
import socket
import unittest
from pathlib import Path
from unittest import mock

import httpx

from porthole import NoCapacityError, Porthole, PortholeError, PortholeGateway

BASE = "http://127.0.0.1/sessions/a/b"
TOKEN = "a+secret"


class Requests(unittest.TestCase):
    def setUp(self):
        self.sent = []
        self.answers = []
        self.http = httpx.Client(transport=httpx.MockTransport(self.answer), follow_redirects=True, timeout=1)
        self.browser = Porthole(f"{BASE}/", f"{TOKEN}\n", http_client=self.http)
        self.gateway = PortholeGateway(BASE, TOKEN, http_client=self.http)

    def answer(self, request):
        self.sent.append(request)
        return self.answers.pop(0) if self.answers else httpx.Response(200, json={})

    def test_the_timeout_follows_the_call(self):
        self.browser.browser_back()
        self.browser.browser_back(timeout=600_000)
        self.browser.browser_wait(ms=200_000)
        self.browser.get_browser_handoff("h", wait=3_600_000)
        self.gateway.run_command(action="navigate", args={"timeout": 400_000})
        self.assertEqual([it.extensions["timeout"]["read"] for it in self.sent], [105, 675, 305, 3705, 475])

    def test_no_capacity_says_when_to_try_again(self):
        problem = {"type": "tag:sandboxagent.dev,2025:browser/no-capacity", "detail": "The quota is full."}
        self.answers = [httpx.Response(429, json=problem, headers={"Retry-After": "7"})]
        with self.assertRaises(NoCapacityError) as raised:
            self.gateway.create_session(wait=300)
        error, [request] = raised.exception, self.sent
        self.assertEqual((error.status, error.detail, error.retry_after), (429, "The quota is full.", 7))
        self.assertEqual((request.url.query, json.loads(request.content)), (b"wait=300", {"spec": {}}))
        self.assertEqual(request.extensions["timeout"]["read"], 495)

    def test_a_proxys_answer_is_unavailable_and_a_redirect_is_not_followed(self):
        for answer in (
            httpx.Response(502, html="<h1>Bad gateway</h1>"),
            httpx.Response(500, json={"error": "busy"}),
            httpx.Response(200, html="<h1>Sign in</h1>"),
            httpx.Response(307, headers={"Location": "/elsewhere"}),
        ):
            self.answers = [answer]
            with self.assertRaises(PortholeError) as raised:
                self.browser.get_browser_status()
            self.assertEqual((raised.exception.kind, raised.exception.status), ("unavailable", answer.status_code))

    def test_no_answer_is_unreachable(self):
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            with Porthole(f"http://127.0.0.1:{deaf.getsockname()[1]}", TOKEN) as browser:
                self.assertRaisesRegex(PortholeError, "^unreachable: .* did not answer", browser.get_health)

    def test_ask_human_outlasts_a_dropped_poll(self):
        self.answers = [
            httpx.Response(200, json={"id": "h", "state": "pending"}),
            httpx.Response(503),
            httpx.Response(200, json={"id": "h", "state": "done"}),
        ]
        self.assertEqual(self.browser.ask_human("Look.")["state"], "done")

    def test_bad_input_is_named_and_not_sent(self):
        for url in ("", "host:2468", "ws://host", "http://", "http://me:secret@host", "http://host?token=secret", None):
            with self.assertRaisesRegex(ValueError, "^base_url must be") as raised:
                Porthole(url, TOKEN)
            self.assertNotIn("secret", str(raised.exception))
        for token in ("", "two words", "é", None):
            self.assertRaisesRegex(ValueError, "^token must be", Porthole, BASE, token)
        for name in ("", ".", "..", None):
            self.assertRaisesRegex(PortholeError, "is not a valid name", self.browser.delete_browser_file, name)
        self.assertRaisesRegex(TypeError, "Read a file first", self.browser.put_browser_file, "a", Path("a"))
        self.assertRaisesRegex(TypeError, "Path cannot be sent", self.browser.browser_upload, path=Path("a"))
        with mock.patch.dict(os.environ, {"PORTHOLE_API_URL": BASE, "PORTHOLE_TOKEN": ""}):
            self.assertRaisesRegex(ValueError, "^Set PORTHOLE_TOKEN,", Porthole.from_env)
        self.assertEqual(self.sent, [])

    def test_addresses_hold_the_token_and_reprs_do_not(self):
        lane = self.browser.lane("x")
        self.assertEqual(lane.get_browser_cdp_url(), "ws://127.0.0.1/sessions/a/b/v1/browser/cdp?token=a%2Bsecret")
        self.assertEqual(lane.get_view_url(), f"{BASE}/view#token=a%2Bsecret&lane=x")
        self.assertEqual(lane.get_inspector_url(), f"{BASE}/ui/#token=a%2Bsecret&lane=x")
        self.assertEqual(
            self.browser.get_mcp_server(), {"url": f"{BASE}/mcp", "headers": {"Authorization": f"Bearer {TOKEN}"}}
        )
        self.assertNotIn("secret", f"{lane!r} {vars(lane)} {self.gateway!r} {vars(self.gateway)}")

    def test_closing_leaves_the_callers_connections_open(self):
        self.browser.close()
        self.assertFalse(self.http.is_closed)
