import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def eventually(check, seconds=20):
    """The first true value that `check` returns."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return value


class Server(ThreadingHTTPServer):
    request_queue_size = 128


class Loopback:
    """An HTTP server on 127.0.0.1. A subclass's `handle` returns (status, body) or (status, body, headers).

    With None, the connection is dropped.
    """

    trickles = False
    """It sends each answer a byte at a time, so that no single read ever times out."""

    def __enter__(self):
        standin = self

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                body = self.rfile.read(length := int(self.headers.get("Content-Length", 0)))
                if len(body) < length:  # The sender was killed, and a real server would do nothing.
                    return
                if not (response := standin.handle(self.path, self.headers, body)):
                    return
                status, content, *headers = response
                data = content if isinstance(content, bytes) else json.dumps(content).encode()
                with suppress(ConnectionError):  # The client may have timed out, as some tests intend.
                    self.send_response(status)
                    for name, value in ({"Content-Type": "application/json"} | dict(*headers)).items():
                        self.send_header(name, value)
                    self.send_header("Content-Length", str(len(data)))
                    self.end_headers()
                    while standin.trickles and data:
                        self.wfile.write(data[:1])
                        data = data[1:]
                        time.sleep(0.05)
                    self.wfile.write(data)

            do_GET = do_HEAD = do_POST = do_PUT = respond

            def log_message(self, *_):
                pass

        self._server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
