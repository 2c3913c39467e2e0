"""One engine for the Python API, asked one thing at a time."""

import atexit
import json
import threading
from typing import Any

from .process import EngineProcess

_lock = threading.Lock()
_engine: EngineProcess | None = None


class KekulensError(Exception):
    """An input could not be read. The message names it and the cause."""


def request(method: str, params: dict[str, Any]) -> list[dict[str, Any]]:
    global _engine
    with _lock:
        if not (_engine and _engine.is_running):
            _engine = EngineProcess()
            atexit.register(_engine.stop)
            _ask(_engine, "initialize", {"processId": None, "rootUri": None, "capabilities": {}})
        try:
            return _ask(_engine, method, params)
        except KeyboardInterrupt:
            # Its answer would otherwise be taken for that of the next request.
            _engine.stop()
            raise


def _ask(engine: EngineProcess, method: str, params: dict[str, Any]) -> list[dict[str, Any]]:
    engine.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode())
    while received := engine.receive():
        message = json.loads(received)
        if "error" in message:
            raise KekulensError(message["error"]["message"])
        if "result" in message:
            result: list[dict[str, Any]] = message["result"]
            return result
    raise KekulensError("the engine stopped; call again to start a new one")
