"""Calls every route of a real gateway. The operator's PythonSdkIT runs it."""

import os
import unittest

import httpx

from porthole import AsyncPortholeGateway, PortholeError, PortholeGateway

GATEWAY, NAMESPACE, TOKEN = (os.environ[name] for name in ("GATEWAY", "NAMESPACE", "TOKEN"))


class Gateway(unittest.IsolatedAsyncioTestCase):
    def setUp(self):
        self.elsewhere = PortholeGateway(GATEWAY, TOKEN)
        self.addCleanup(self.elsewhere.close)
        self.gateway = self.elsewhere.in_(NAMESPACE)

    def test_a_session_is_driven_and_deleted_after_an_error(self):
        gateway = self.gateway
        with self.assertRaises(ZeroDivisionError), gateway.create_session(name="tour", spec={"ttl": "10m"}) as session:
            self.assertEqual(session.browser_navigate(url="http://sample-site.default.svc/login")["title"], "Sign in")
            self.assertEqual(session.get_browser_cdp_url(), session.cdp_url)
            self.assertNotIn(session.token, repr(session))
            renewed = gateway.get_session("tour", ttl_seconds=60, token_id=session.token_id)
            self.assertEqual((renewed["tokenId"], renewed["mcpUrl"]), (session.token_id, session.mcp_url))
            self.assertIn(("tour", "Ready"), [(it["name"], it["phase"]) for it in gateway.get_sessions()["sessions"]])
            self.assertIn("Sign in", str(gateway.run_command(action="list_tabs", profile="tour")["data"]))
            [row] = gateway.get_overview(namespace=NAMESPACE, search="tour")["rows"]
            self.assertEqual(row["session"]["name"], "tour")
            raise ZeroDivisionError
        self.assertRaisesRegex(PortholeError, "^not-found", gateway.get_session, "tour")

    def test_refusals_have_their_kind(self):
        self.assertRaisesRegex(PortholeError, "^forbidden", self.elsewhere.get_sessions)
        with self.assertRaisesRegex(PortholeError, r"^invalid-request: .*spec\.ttl"):
            self.gateway.create_session(spec={"ttl": "soon"})

    def test_the_connect_url_answers_discovery(self):
        url = self.gateway.get_connect_url().replace("ws", "http", 1).replace("?", "/json/version?")
        self.assertIn("/connect", httpx.get(url).json()["webSocketDebuggerUrl"])

    async def test_the_asynchronous_client_closes_a_session_twice(self):
        async with AsyncPortholeGateway(GATEWAY, TOKEN, namespace=NAMESPACE) as gateway:
            async with await gateway.create_session(spec={"suspend": True}) as session:
                with self.assertRaisesRegex(PortholeError, "^suspended"):
                    await session.get_browser_status()
                self.assertEqual((await gateway.get_session(session.name))["name"], session.name)
            self.assertNotIn(session.name, str(await gateway.get_sessions()))
            await session.close()
