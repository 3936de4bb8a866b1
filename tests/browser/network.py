"""A bad network between the browser and the server, which can lose an action's answer, or hold it up."""

import socket
import threading
import time
from contextlib import suppress

# A browser would send the request again if the connection merely closed.
GARBLED = b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\nContent-Length: 8\r\n\r\n"


class Network:
    def __init__(self, server):
        self.server = server
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.reset()
        threading.Thread(target=self._accept, daemon=True).start()

    def reset(self):
        # The seconds that every action's answer takes.
        self.lag = 0
        # The seconds that a page takes to fetch itself, and whether it can.
        self.page_lag = 0
        self.pages_blocked = False
        # The path of every request so far.
        self.paths = []
        # Whether a page can ask what became of an action.
        self.outcomes_blocked = False
        # The last action, as the browser sent it.
        self.request = b""
        self.answered, self._released = threading.Event(), threading.Event()
        self._fault = None

    def lose_next_answer(self):
        self._arm("lose")

    def hold_next_answer(self, then_lose=False):
        self._arm("hold and lose" if then_lose else "hold")

    def lose_next_request(self):
        self._arm("swallow")

    def release(self):
        self._released.set()

    def send_again(self):
        """The last action once more, byte for byte. Returns its status."""
        with socket.create_connection(("127.0.0.1", self.server.port), timeout=30) as connection:
            connection.sendall(self.request)
            return int(connection.makefile("rb").readline().split()[1])

    def close(self):
        self.release()
        self.listener.close()

    def _arm(self, fault):
        self.answered.clear()
        self._released.clear()
        self._fault = fault

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=[self.listener.accept()[0]], daemon=True).start()

    def _serve(self, browser):
        """One request on each connection, which keeps them easy to tell apart."""
        with suppress(OSError), browser:
            if not (request := _read_request(browser)):
                return
            is_outcome = request.startswith(b"POST /outcome/")
            is_action = request.startswith(b"POST") and not is_outcome and b"preview=1" not in request
            is_page = request.startswith(b"GET") and b"hx-request:" in request.lower()
            self.paths.append(request.split()[1].decode())
            fault = None
            if is_action:
                self.request, fault, self._fault = request, self._fault, None
            if fault == "swallow" or (is_outcome and self.outcomes_blocked) or (is_page and self.pages_blocked):
                browser.sendall(GARBLED)
                return
            with socket.create_connection(("127.0.0.1", self.server.port)) as server:
                server.sendall(request.replace(b"Connection: keep-alive", b"Connection: close", 1))
                answer = server.recv(65536)
                if fault:
                    self.answered.set()
                if fault in ("hold", "hold and lose"):
                    self._released.wait(30)
                if fault in ("lose", "hold and lose"):
                    browser.sendall(GARBLED)
                    return
                if is_action:
                    time.sleep(self.lag)
                if is_page:
                    time.sleep(self.page_lag)
                while answer:
                    browser.sendall(answer)
                    answer = server.recv(65536)


def _read_request(connection):
    reader, head, length = connection.makefile("rb"), b"", 0
    for line in reader:
        head += line
        if line.lower().startswith(b"content-length:"):
            length = int(line.partition(b":")[2])
        if line == b"\r\n":
            return head + reader.read(length)
    return b""
