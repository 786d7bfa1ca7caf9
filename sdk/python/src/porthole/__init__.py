"""A typed client for Porthole's browser sessions and its gateway. `porthole.types` has the shapes of the answers."""

from ._async_client import AsyncPorthole
from ._async_gateway import AsyncGatewaySession, AsyncPortholeGateway
from ._client import Porthole
from ._errors import HandoffError, NoCapacityError, PortholeError, ProblemKind
from ._gateway import GatewaySession, PortholeGateway

__all__ = [
    "AsyncGatewaySession",
    "AsyncPorthole",
    "AsyncPortholeGateway",
    "GatewaySession",
    "HandoffError",
    "NoCapacityError",
    "Porthole",
    "PortholeError",
    "PortholeGateway",
    "ProblemKind",
]
