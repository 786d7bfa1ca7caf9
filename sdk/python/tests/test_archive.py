"""Reads the one ended session of a real archive. The operator's ArchiveIT runs it."""

import os
import unittest

from porthole import AsyncPortholeGateway, PortholeError, PortholeGateway

GATEWAY, NAMESPACE, TOKEN, FILE = (os.environ[name] for name in ("GATEWAY", "NAMESPACE", "TOKEN", "FILE"))


class Archive(unittest.IsolatedAsyncioTestCase):
    async def test_both_clients_give_what_the_session_left(self):
        with PortholeGateway(GATEWAY, TOKEN, namespace=NAMESPACE) as gateway:
            archive = gateway.archive
            uid = archive.get_sessions(limit=1)["sessions"][0]["uid"]
            recording = archive.get_contents(uid)["recordings"][0]["id"]
            pictured = next(it["seq"] for it in archive.get_timeline(uid)["entries"] if it.get("screenshot"))
            calls = {
                "get_namespaces": (),
                "get_sessions": (),
                "get_contents": (uid,),
                "get_timeline": (uid,),
                "get_screenshot": (uid, pictured),
                "get_file": (uid, FILE),
                "get_recording": (uid, recording),
            }
            answers = {name: getattr(archive, name)(*args) for name, args in calls.items()}
            with self.assertRaises(PortholeError) as absent:
                archive.get_file(uid, FILE, lane="another")

        self.assertEqual(absent.exception.status, 404)
        self.assertEqual(answers["get_namespaces"], {"namespaces": [NAMESPACE]})
        self.assertEqual(answers["get_file"], b"a,b")
        self.assertEqual(answers["get_screenshot"][:2].hex(), "ffd8")
        self.assertEqual(answers["get_recording"][:4].hex(), "1a45dfa3")
        async with AsyncPortholeGateway(GATEWAY, TOKEN, namespace=NAMESPACE) as gateway:
            for name, args in calls.items():
                self.assertEqual(await getattr(gateway.archive, name)(*args), answers[name], name)
