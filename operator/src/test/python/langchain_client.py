"""Signs in with LangChain's adapters as they come, which open an MCP session for each call, and prints the page."""

import asyncio
import os

from langchain_mcp_adapters.client import MultiServerMCPClient
from sign_in_steps import steps


async def main():
    headers = {"Authorization": "Bearer " + os.environ["PORTHOLE_AGENT_TOKEN"]}
    client = MultiServerMCPClient({"porthole": {"transport": "http", "url": os.environ["PORTHOLE_MCP_URL"], "headers": headers}})
    tools = {tool.name: tool for tool in await client.get_tools()}
    for name, arguments in steps("dee"):
        result = await tools[name].ainvoke(arguments)
    print(result[0]["text"])
    pages = await asyncio.gather(*(tools["browser_markdown"].ainvoke({}) for _ in range(3)))
    print(f"at once: {sum('dee' in page[0]['text'] for page in pages)} of 3")


asyncio.run(main())
