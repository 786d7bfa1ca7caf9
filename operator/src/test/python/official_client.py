"""Signs in with the official Python client, and prints its protocol and the page."""

import asyncio
import os

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from sign_in_steps import steps


async def main():
    headers = {"Authorization": "Bearer " + os.environ["PORTHOLE_AGENT_TOKEN"]}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
        Client(streamable_http_client(os.environ["PORTHOLE_MCP_URL"], http_client=http)) as client,
    ):
        for name, arguments in steps("cyd"):
            result = await client.call_tool(name, arguments)
            assert not result.is_error, result
        print(client.protocol_version, result.content[0].text)


asyncio.run(main())
