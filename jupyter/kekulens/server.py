"""The jupyter_server extension: a websocket with an engine of its own behind it."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import ws_authenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.base.websocket import WebSocketMixin
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web
from tornado.ioloop import IOLoop
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from .process import EngineProcess

# Pasted pictures and results for export travel in one message.
LARGEST_MESSAGE = 300_000_000


class EngineHandler(WebSocketMixin, WebSocketHandler, JupyterHandler):
    _engine: EngineProcess | None = None

    def initialize(self, root: str) -> None:
        self._root = root

    @property
    def max_message_size(self) -> int:
        return LARGEST_MESSAGE

    def skip_check_origin(self) -> bool:
        """Jupyter lets a request with a token come from any page. No other page has use for the engine."""
        return False

    @ws_authenticated
    async def get(self, *args: str, **kwargs: str) -> None:
        # The engine reads and writes the user's files.
        for action in ("read", "write"):
            if not await ensure_async(
                self.authorizer.is_authorized(self, self.current_user, action, "contents")
            ):
                raise web.HTTPError(403)
        await super().get(*args, **kwargs)

    def open(self, *args: str, **kwargs: str) -> None:
        super().open(*args, **kwargs)
        self.set_nodelay(True)
        # Pipes block, so each direction has a thread. Asyncio's own subprocesses do not work on Windows.
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._engine = EngineProcess(self._root)
        threading.Thread(target=self._relay, args=(self._engine, IOLoop.current()), daemon=True).start()

    def on_message(self, message: str | bytes) -> None:
        if self._engine:
            self._writer.submit(self._engine.send, message.encode() if isinstance(message, str) else message)

    def on_close(self) -> None:
        if self._engine:
            self._engine.stop()
            self._writer.shutdown(wait=False)

    def _relay(self, engine: EngineProcess, loop: IOLoop) -> None:
        while message := engine.receive():
            loop.add_callback(self._forward, message)
        loop.add_callback(self.close)

    def _forward(self, message: bytes) -> None:
        with contextlib.suppress(WebSocketClosedError):
            self.write_message(message)


def _load_jupyter_server_extension(server: ServerApp) -> None:
    route = url_path_join(server.base_url, "kekulens/engine")
    server.web_app.add_handlers(".*$", [(route, EngineHandler, {"root": server.root_dir})])
