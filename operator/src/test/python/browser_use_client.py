"""Signs in with browser-use's own actions over CDP, and prints the page."""

import asyncio
import os

from browser_use import BrowserSession, Tools


async def main():
    session = BrowserSession(cdp_url=os.environ["PORTHOLE_CDP_URL"], keep_alive=True)
    await session.start()
    tools = Tools()
    await tools.navigate(url=os.environ["SITE"] + "/login", browser_session=session)
    state = await session.get_browser_state_summary(include_screenshot=False)
    index = {node.attributes.get("id", node.tag_name): index for index, node in state.dom_state.selector_map.items()}
    await tools.input(index=index["user"], text="eve", browser_session=session)
    await tools.input(index=index["password"], text="open-sesame-42", browser_session=session)
    await tools.click(index=index["button"], browser_session=session)
    page = await session.must_get_current_page()
    async with asyncio.timeout(60):
        while "Signed in" not in (text := await page.evaluate("() => document.body?.innerText ?? ''")):
            await asyncio.sleep(0.1)
    print(text)
    await session.stop()


asyncio.run(main())
