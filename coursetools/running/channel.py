"""Lines of JSON over a socket. Nothing from a student's process is ever unpickled."""

import json
import socket
from typing import Any


class Broken(Exception):
    """The other process is gone, or must be treated so. The message says what it did."""


class Channel:
    """`received` counts the bytes that have come in."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection, self.received, self._pending = connection, 0, bytearray()

    def send(self, message: dict[str, Any], seconds: float | None = None) -> None:
        self.connection.settimeout(seconds)
        try:
            self.connection.sendall(json.dumps(message).encode() + b"\n")
        except OSError:
            raise Broken("stopped its Python process") from None

    def receive(self, seconds: float | None = None, most: float = float("inf")) -> Any:
        """Wait up to `seconds` for more. Returns the message if that completes one, else None."""
        self.connection.settimeout(seconds)
        try:
            chunk = self.connection.recv(1 << 20)
        except TimeoutError:
            return None
        except OSError:
            chunk = b""
        if not chunk:
            raise Broken("stopped its Python process")
        self._pending += chunk
        self.received += len(chunk)
        if len(self._pending) > most:
            raise Broken("sent more output than the limit")
        if not chunk.endswith(b"\n"):
            return None
        line, self._pending = self._pending, bytearray()
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            raise Broken("interfered with the grader") from None
