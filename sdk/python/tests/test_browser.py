"""Drives a real browser. agent-image/e2e/python-sdk.test.js runs it against each installed copy."""

import asyncio
import os
import pickle
import unittest

from porthole import AsyncPorthole, HandoffError, Porthole, PortholeError

SITE = os.environ["SITE"]
EVERY_BYTE = bytes(range(256))


class Blocking(unittest.TestCase):
    def setUp(self):
        self.browser = Porthole.from_env(lane="blocking")
        self.addCleanup(self.browser.close)

    def test_signs_in_and_reads_the_page(self):
        page = self.browser.browser_navigate(url=f"{SITE}/login", wait_until="domcontentloaded")
        self.assertEqual((page["title"], page["status"]), ("Sign in", 200))
        self.browser.browser_type(selector="#user", text="zoë")
        self.assertIn("zoë", self.browser.get_browser_snapshot(interactive=True)["snapshot"])
        steps = [
            {"action": "type", "selector": "#password", "text": os.environ["PASSWORD"]},
            {"action": "click", "selector": "button"},
        ]
        self.assertTrue(self.browser.browser_batch(steps=steps)["ok"])
        self.assertIn("Signed in as **zoë**", self.browser.get_browser_markdown()["markdown"])
        self.assertIn(f"{SITE}/", str(self.browser.run_command(action="list_tabs")["data"]))
        self.assertNotIn(SITE, str(self.browser.get_browser_tabs(lane="other")))

    def test_a_file_keeps_its_bytes_and_its_name(self):
        name = "50% of ü #1.bin"
        self.assertEqual(self.browser.put_browser_file(name, EVERY_BYTE)["sizeBytes"], 256)
        self.assertEqual(self.browser.get_browser_file(name), EVERY_BYTE)
        self.browser.put_browser_file("empty.txt", "")
        self.assertEqual(self.browser.get_browser_file("empty.txt"), b"")

    def test_a_document_is_an_object_or_the_text_of_a_file(self):
        self.browser.set_browser_storage_state("127.0.0.1\tFALSE\t/\tFALSE\t0\tfrom\ttext\n")
        state = self.browser.get_browser_storage_state()
        state["cookies"] = [{**it, "value": "object"} for it in state["cookies"] if it["name"] == "from"]
        self.browser.set_browser_storage_state(state)
        self.assertEqual([it["value"] for it in self.browser.get_browser_cookies()["cookies"]], ["object"])

    def test_an_error_has_the_problem_and_no_token(self):
        with self.assertRaises(PortholeError) as raised:
            Porthole(self.browser.base_url, "wrong-secret", http_client=self.browser._http).get_browser_tabs()
        error = pickle.loads(pickle.dumps(raised.exception))
        self.assertEqual((error.kind, error.status, error.retry_after), ("unauthorized", 401, None))
        self.assertRegex(error.detail, "token")
        self.assertNotIn("wrong-secret", f"{error} {error!r}")
        with self.assertRaisesRegex(PortholeError, "^invalid-request: .*url"):
            self.browser.run_command(action="navigate")

    def test_ask_human_ends_as_the_person_says(self):
        done = self.browser.ask_human("Look.", on_pending=lambda it: self.browser.finish_browser_handoff(it["id"]))
        self.assertEqual((done["state"], done["lane"]), ("done", "blocking"))
        with self.assertRaisesRegex(HandoffError, "ended as declined: Not now"):
            self.browser.ask_human(
                "Look.",
                on_pending=lambda it: self.browser.finish_browser_handoff(it["id"], declined=True, note="Not now"),
            )

    def test_an_interrupt_cancels_the_handoff(self):
        pending = []

        def interrupt(handoff):
            pending.append(handoff["id"])
            raise KeyboardInterrupt

        with self.assertRaises(KeyboardInterrupt):
            self.browser.ask_human("Look.", on_pending=interrupt)
        self.assertEqual(self.browser.get_browser_handoff(pending[0])["state"], "cancelled")


class Asynchronous(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        self.browser = AsyncPorthole.from_env(lane="first")
        self.addAsyncCleanup(self.browser.close)

    async def test_two_lanes_work_at_once(self):
        async with self.browser.lane("second") as second:
            pages = await asyncio.gather(
                self.browser.browser_navigate(url=f"{SITE}/login"), second.browser_navigate(url=SITE)
            )
        self.assertEqual([page["title"] for page in pages], ["Sign in", "Porthole sample site"])
        self.assertTrue((await self.browser.take_browser_screenshot(full_page=False)).startswith(b"\x89PNG"))
        await self.browser.put_browser_file("bytes.bin", EVERY_BYTE)
        self.assertEqual(await self.browser.get_browser_file("bytes.bin"), EVERY_BYTE)
        with self.assertRaisesRegex(PortholeError, "^invalid-selector"):
            await self.browser.browser_drag(from_={"selector": "<"}, to={"selector": "h1"})

    async def test_ask_human_awaits_its_callback(self):
        done = await self.browser.ask_human(
            "Look.", on_pending=lambda it: self.browser.finish_browser_handoff(it["id"])
        )
        self.assertEqual(done["state"], "done")

    async def test_cancelling_ask_human_cancels_the_handoff(self):
        pending = asyncio.get_running_loop().create_future()
        asking = asyncio.create_task(self.browser.ask_human("Look.", on_pending=pending.set_result))
        handoff = await pending
        asking.cancel()
        with self.assertRaises(asyncio.CancelledError):
            await asking
        self.assertEqual((await self.browser.get_browser_handoff(handoff["id"]))["state"], "cancelled")
