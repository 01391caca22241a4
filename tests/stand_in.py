"""Stands in for a Discord webhook on loopback, and holds a client to the rules that Discord documents.

Whatever breaks one is refused as Discord would, and noted in `faults`. Run as a program, it prints its
address, and then answers each line of input with its state; a line that is not empty is a mishap.
"""

import json
import re
import sys
import threading
import time
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

ID = "123456789012345678"
TOKEN = "s3cr3t-T0ken_" + "x" * 55
ROUTE = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")


def length(text):
    return len(text.strip().encode("utf-16-le")) // 2


def check_body(body, is_edit):
    """Gives each rule that a message breaks."""
    if body.get("allowed_mentions") != {"parse": []}:
        yield "it could ping"
    if set(body) - {"embeds", "allowed_mentions"} - (set() if is_edit else {"username"}):
        yield f"it has the fields {list(body)}"
    name = body.get("username", "name")
    if not 1 <= length(name) <= 80 or re.search("clyde|discord|\n", name, re.I):
        yield f"its username is {name!r}"
    if len(body.get("embeds", [])) != 1:
        yield "it has not one embed"
    for embed in body.get("embeds", []):
        texts = {256: embed.get("title"), 4096: embed.get("description"), 2048: embed.get("footer", {}).get("text")}
        for most, text in texts.items():
            if text is not None and not 1 <= length(text) <= most:
                yield f"a text of at most {most} has {length(text)} characters"
        if not 1 <= sum(length(text or "") for text in texts.values()) <= 6000:
            yield "the embed is empty or too long"
        if not isinstance(embed.get("color"), int) or not 0 <= embed["color"] <= 0xffffff:
            yield "the color is none"
        if "timestamp" in embed and datetime.fromisoformat(embed["timestamp"]).tzinfo is None:
            yield "the time has no zone"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def log_message(self, *arguments):
        pass

    def setup(self):
        super().setup()
        self.server.connections += 1

    def answer(self, status, body=None, headers=()):
        data = body.encode() if isinstance(body, str) else b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def refuse(self, status, code, fault=None, **more):
        if fault:
            self.server.faults.append(f"{self.command}: {fault}")
        self.answer(status, {"code": code, "message": "Refused", **more})

    def limit(self, seconds):
        self.server.not_before = time.monotonic() + seconds
        self.answer(429, {"message": "Slow down", "retry_after": seconds, "global": False},
                    {"Retry-After": int(seconds), "X-RateLimit-Remaining": 9})

    def suffer(self, mishap):
        """Whether that was the answer."""
        kind, _, argument = mishap.partition(" ")
        if kind == "limit":
            self.limit(float(argument))
        elif kind == "html":
            self.answer(int(argument), "<html>" + "Not JSON. " * 20000)
        elif kind == "code":
            self.refuse(*map(int, argument.split()))
        elif kind == "username":
            self.refuse(400, 50035, errors={"username": {"_errors": [{"code": "USERNAME_INVALID"}]}})
        elif kind == "redirect":
            self.answer(307, headers={"Location": self.server.origin + "/elsewhere"})
        elif kind in ("silence", "hang-up"):
            if kind == "silence":
                self.rfile.read(1)
            self.close_connection = True
        elif kind == "hold":
            self.server.released.wait()
            self.server.released.clear()
        return kind not in ("hold", "fine", "last")

    def serve(self):
        server = self.server
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        url = urlsplit(self.path)
        query, route = parse_qs(url.query), ROUTE.fullmatch(url.path)
        server.requests.append(self.command)
        server.bodies.append(data.decode())

        if not re.match(r"DiscordBot \(\S+, \S+\)", self.headers.get("User-Agent", "")):
            return self.refuse(403, 40333, "its user agent is wrong")
        if not route or "Authorization" in self.headers:
            return self.refuse(404, 0, f"it asks for {url.path}")
        if (route[1], route[2]) != (ID, TOKEN):
            return self.refuse(401, 50027)
        if server.is_deleted:
            fault, server.has_told = server.has_told and "it uses a dead webhook", True
            return self.refuse(404, 10015, fault)
        if time.monotonic() < server.not_before:
            server.faults.append("it did not wait")
            return self.limit(server.not_before - time.monotonic())

        mishap = server.mishaps.pop(0) if server.mishaps else "fine"
        if self.suffer(mishap):
            return None
        headers = {}
        if mishap.startswith("last"):
            server.not_before = time.monotonic() + float(mishap.split()[1])
            headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": mishap.split()[1]}
        return self.act(route[3], query, data, headers)

    def act(self, message, query, data, headers):
        server = self.server
        if self.command == "GET":
            return self.answer(200, {"id": ID, "type": 1, "name": "Dice <Goblin>", "token": TOKEN})
        if (self.command == "POST") != (message is None):
            return self.refuse(405, 0, "it would change the webhook itself")
        if query.get("thread_id", [None])[0] != server.thread:
            return self.refuse(400, 10003, "it is for another thread")
        if message is not None and message not in server.messages:
            return self.refuse(404, 10008)
        if self.command == "DELETE":
            del server.messages[message]
            return self.answer(204, None, headers)

        if self.headers.get("Content-Type") != "application/json":
            return self.refuse(400, 50035, "it is not marked as JSON")
        body = json.loads(data)
        if faults := list(check_body(body, message is not None)):
            return self.refuse(400, 50035, "; ".join(faults))
        if message is None and query.get("wait") != ["true"]:
            return self.refuse(400, 0, "it does not wait for the message")
        message = message or str(10 ** 18 + len(server.requests))
        server.messages.setdefault(message, {}).update(body)
        return self.answer(200, {"id": message}, headers)

    do_GET = do_POST = do_PATCH = do_DELETE = serve


class StandIn(ThreadingHTTPServer):
    """`mishaps` befall the next requests in turn; see Handler.suffer()."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = f"{self.origin}/api/webhooks/{ID}/{TOKEN}"
        self.requests, self.bodies, self.faults, self.mishaps = [], [], [], []
        self.messages = {}
        self.connections = self.not_before = 0
        self.is_deleted = self.has_told = False
        self.thread = None
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, request, client):
        if not isinstance(sys.exc_info()[1], ConnectionError):
            self.faults.append(repr(sys.exc_info()[1]))

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()

    def embeds(self):
        return [message["embeds"][0] for message in list(self.messages.values())]

    def titles(self):
        return [embed["title"] for embed in self.embeds()]


def main():
    server = StandIn()
    print(server.address, flush=True)
    for line in map(str.strip, sys.stdin):
        if line == "release":
            server.released.set()
        elif line == "delete":
            server.is_deleted = True
        elif line == "purge":
            server.messages.clear()
        elif line:
            server.mishaps.append(line)
        state = {"requests": " ".join(server.requests), "titles": "|".join(server.titles()),
                 "messages": json.dumps(server.messages, ensure_ascii=False), "bodies": "".join(server.bodies),
                 "faults": "; ".join(server.faults), "connections": str(server.connections)}
        print(json.dumps(state), flush=True)


if __name__ == "__main__":
    main()
