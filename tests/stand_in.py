"""A stand-in for a language model's endpoint, on a free port of the loopback address."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


def completion(content, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return {"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.knocks.append(self.headers)
        self.send(self.server.seen.listing, {"data": []})

    def do_POST(self):
        seen = self.server.seen
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        text = body["messages"][-1]["content"]
        seen.requests.append(SimpleNamespace(headers=self.headers, body=body, text=text))
        reply = seen.reply(text) if self.path == "/v1/chat/completions" else 404
        if reply is None:
            return
        if callable(reply):
            reply(self)
        elif isinstance(reply, int):  # real servers, too, quote the key that they turn down
            self.send(reply, {"error": {"message": str(self.headers["Authorization"])}})
        else:
            self.send(200, completion(reply) if isinstance(reply, str) else reply)

    def send(self, status, content, **headers):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        usual = {"Content-Length": len(data), "Retry-After-Ms": 1}
        for name, value in (usual | headers).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def stand_in(reply, listing=200):
    """`reply(text)` gives a reply's text, a whole body, a status, None to hang up, or a function
    that takes the handler. Yields the URL with all that was received."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}/v1"
        server.seen = SimpleNamespace(url=url, reply=reply, listing=listing, requests=[], knocks=[])
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.seen
        finally:
            server.shutdown()
