"""The connections that a client sends its calls over."""

import httpx
from typing_extensions import Self

from ._call import Call, T
from ._endpoint import Endpoint


class Connection:
    _endpoint: Endpoint

    def __init__(self, http_client: httpx.Client | None) -> None:
        self._http = http_client or httpx.Client()
        self._owns_http = http_client is None

    def close(self) -> None:
        """Closes the connections, unless they are another client's or the caller's own."""
        if self._owns_http:
            self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, call: Call[T]) -> T:
        return self._endpoint.send(self._http, call)


class AsyncConnection:
    _endpoint: Endpoint

    def __init__(self, http_client: httpx.AsyncClient | None) -> None:
        self._http = http_client or httpx.AsyncClient()
        self._owns_http = http_client is None

    async def close(self) -> None:
        """Closes the connections, unless they are another client's or the caller's own."""
        if self._owns_http:
            await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _send(self, call: Call[T]) -> T:
        return await self._endpoint.send_async(self._http, call)
