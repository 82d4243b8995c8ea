"""A phone's first visit to a room, for the self-check."""

import asyncio
import secrets
from typing import Any


def visit(address: str, nickname: str) -> tuple[str, dict[str, Any]]:
    """The page, and the first state after joining."""
    return asyncio.run(_visit(address, nickname))


async def _visit(address: str, nickname: str) -> tuple[str, dict[str, Any]]:
    import aiohttp  # The window's process needs it for nothing else.

    origin, _, code = address.rpartition("/")
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(30)) as session:
        page = await (await session.get(address)).text()
        async with session.ws_connect(f"{origin}/talk", origin=origin) as socket:
            await socket.send_json({"token": secrets.token_hex(16), "code": code, "name": nickname})
            return page, await socket.receive_json()
