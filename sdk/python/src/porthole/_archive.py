"""The gateway's routes for what sessions have left behind."""

from typing import Generic, TypeVar

from ._call import Call, T, segment
from ._connection import AsyncConnection, Connection
from ._gateway_types import ArchiveContents, ArchiveNamespaces, ArchivePage
from ._generated.types import BrowserTimelineResponse

C = TypeVar("C", Connection, AsyncConnection)


def _of(uid: str) -> str:
    return f"/{segment('uid', uid)}"


class _Routes(Generic[C]):
    def __init__(self, connection: C, namespace_path: str) -> None:
        self._connection: C = connection
        self._base = f"{namespace_path}/archive"

    def _get(self, route: str, **fields: object) -> Call[T]:
        return Call("GET", self._base + route, fields)

    def _bytes(self, route: str, **fields: object) -> Call[bytes]:
        return Call("GET", self._base + route, fields, answer="bytes")


class PortholeArchive(_Routes[Connection]):
    """`PortholeGateway.archive`. It needs the chart's `archive`, and the right to connect."""

    def get_namespaces(self) -> ArchiveNamespaces:
        """Those that have an archive which the caller may read."""
        return self._connection._send(Call("GET", "/v1/archive"))

    def get_sessions(self, *, after: str | None = None, limit: int | None = None) -> ArchivePage:
        """Those that have ended."""
        return self._connection._send(self._get("", after=after, limit=limit))

    def get_contents(self, uid: str) -> ArchiveContents:
        return self._connection._send(self._get(_of(uid)))

    def get_timeline(self, uid: str, *, after: int | None = None, limit: int | None = None) -> BrowserTimelineResponse:
        return self._connection._send(self._get(f"{_of(uid)}/timeline", after=after, limit=limit))

    def get_screenshot(self, uid: str, seq: int) -> bytes:
        return self._connection._send(self._bytes(f"{_of(uid)}/timeline/{segment('seq', seq)}/screenshot"))

    def get_file(self, uid: str, name: str, *, lane: str | None = None, seq: int | None = None) -> bytes:
        """The latest download of that name, unless `lane` or `seq` chooses another."""
        return self._connection._send(self._bytes(f"{_of(uid)}/files/{segment('file name', name)}", lane=lane, seq=seq))

    def get_recording(self, uid: str, id: str) -> bytes:
        return self._connection._send(self._bytes(f"{_of(uid)}/recordings/{segment('recording id', id)}"))


class AsyncPortholeArchive(_Routes[AsyncConnection]):
    """`PortholeArchive` for asyncio."""

    async def get_namespaces(self) -> ArchiveNamespaces:
        """Those that have an archive which the caller may read."""
        return await self._connection._send(Call("GET", "/v1/archive"))

    async def get_sessions(self, *, after: str | None = None, limit: int | None = None) -> ArchivePage:
        """Those that have ended."""
        return await self._connection._send(self._get("", after=after, limit=limit))

    async def get_contents(self, uid: str) -> ArchiveContents:
        return await self._connection._send(self._get(_of(uid)))

    async def get_timeline(
        self, uid: str, *, after: int | None = None, limit: int | None = None
    ) -> BrowserTimelineResponse:
        return await self._connection._send(self._get(f"{_of(uid)}/timeline", after=after, limit=limit))

    async def get_screenshot(self, uid: str, seq: int) -> bytes:
        return await self._connection._send(self._bytes(f"{_of(uid)}/timeline/{segment('seq', seq)}/screenshot"))

    async def get_file(self, uid: str, name: str, *, lane: str | None = None, seq: int | None = None) -> bytes:
        """The latest download of that name, unless `lane` or `seq` chooses another."""
        return await self._connection._send(
            self._bytes(f"{_of(uid)}/files/{segment('file name', name)}", lane=lane, seq=seq)
        )

    async def get_recording(self, uid: str, id: str) -> bytes:
        return await self._connection._send(self._bytes(f"{_of(uid)}/recordings/{segment('recording id', id)}"))
