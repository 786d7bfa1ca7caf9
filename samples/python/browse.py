"""Opens a page, follows a link and prints the snapshot, with the Python SDK."""

import os

from porthole import Porthole

site = os.environ.get("SITE", "http://sample-site.default.svc")

with Porthole.from_env(lane="python") as browser:
    browser.browser_navigate(url=f"{site}/login")
    browser.browser_click(name="Porthole sample site")
    print(browser.get_browser_snapshot()["snapshot"])
    browser.close_browser_lane("python")
