"""`/mcp`: MCP over streamable HTTP, without sessions."""

from functools import cached_property
from typing import TYPE_CHECKING

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from ingest.core.errors import ConfigError
from ingest.server.backend import Backend

if TYPE_CHECKING:
    from mcp.server.mcpserver import MCPServer


class McpEndpoint:
    """Imports the SDK on the first request, since that takes seconds and it may not be installed."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            server = await run_in_threadpool(lambda: self._server)
        except ConfigError as error:
            raise HTTPException(501, str(error)) from None
        # This makes a session manager for the one request. With a `host` other than loopback, the SDK
        # takes any Host header, as a proxy needs. The token is what keeps other websites out.
        server.streamable_http_app(stateless_http=True, json_response=True, host="")
        manager = server.session_manager
        async with manager.run():
            await manager.handle_request(scope, receive, send)

    @cached_property
    def _server(self) -> "MCPServer":
        from ingest.server.mcp_tools import build_mcp_server

        catalog = self._backend.catalog
        return build_mcp_server(
            lambda: [entry.site for entry in catalog.entries() if entry.site], self._backend.searchers
        )
