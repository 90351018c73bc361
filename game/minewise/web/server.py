"""A small web server. It answers from the site's table of files and never looks at the disk."""

import gzip
import ipaddress
import socket
import socketserver
import sys
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath

from minewise.web.network import network_hosts
from minewise.web.site import PAGE, VERSIONED_FOLDER, Files

# `mimetypes` is avoided because on Windows it follows the registry, which may call a script plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".py": "text/plain; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_WORTH_PACKING = (".js", ".mjs", ".wasm", ".json")


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # On Windows this would let two servers share a port.
    request_queue_size = 128  # A classroom loads the page all at once.

    def __init__(self, files: Files, host: str, port: int, renew: Callable[[], Files] = dict) -> None:
        """`renew` gives the files that have changed, and is asked at each visit."""
        self.files, self._renew = dict(files), renew
        self._packed: dict[bytes, bytes] = {}
        self._packing, self._renewing = threading.Lock(), threading.Lock()
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host.strip("[]"), port), _Handler)

    def packed(self, data: bytes) -> bytes:
        """Compress a file once. A class asks for it all at once, so one request works and the others wait."""
        with self._packing:
            if data not in self._packed:
                self._packed[data] = gzip.compress(data, 6)
            return self._packed[data]

    def renew(self) -> None:
        """Add the changed files. Earlier ones stay, for a tablet still loading the page that named them."""
        with self._renewing:
            self.files = self.files | self._renew()

    @property
    def is_local(self) -> bool:
        return ipaddress.ip_address(str(self.server_address[0])).is_loopback

    def addresses(self) -> list[str]:
        """Where browsers find the site, with the likeliest for a tablet first."""
        host, port = str(self.server_address[0]), self.server_address[1]
        hosts = network_hosts() if ipaddress.ip_address(host).is_unspecified else [host]
        return [f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/" for host in hosts]

    def handle_error(self, request: object, client_address: object) -> None:
        """Ignore a browser that leaves in mid-download, and raise any other error."""
        if not isinstance(sys.exception(), OSError):
            raise


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    timeout = 300
    server: Server

    def do_GET(self) -> None:
        self.wfile.write(self._begin_answer())

    def do_HEAD(self) -> None:
        self._begin_answer()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _begin_answer(self) -> bytes:
        name = self.path.partition("?")[0].removeprefix("/") or PAGE
        if name == PAGE:
            self.server.renew()
        if name not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        ending = PurePosixPath(name).suffix
        packed = ending in _WORTH_PACKING and "gzip" in self.headers.get("Accept-Encoding", "")
        body = self.server.packed(self.server.files[name]) if packed else self.server.files[name]
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", _TYPES.get(ending, "application/octet-stream"))
        self.send_header("Content-Length", str(len(body)))
        self.send_header(
            "Cache-Control", "max-age=31536000, immutable" if VERSIONED_FOLDER.match(name) else "no-cache"
        )
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Vary", "Accept-Encoding")
        if packed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return body
