"""Runs the web server."""

import errno
import socket
import sys

import uvicorn
from django.conf import settings

from scarbook.folder import remember_address


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = "is taken, perhaps by Scarbook itself" if error.errno == errno.EADDRINUSE else f"is closed: {error}"
        sys.exit(f"Port {port} {cause}. Choose another with --port.")
    # Headers and body go out in two writes; without this the second waits for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(listener: socket.socket) -> None:
    from accounts.links import owner_link
    from scarbook.asgi import application

    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    remember_address(address)
    print(f"Scarbook keeps its data in {settings.DATA}. Ctrl-C stops it.")
    if link := owner_link():
        print(f"Open this link to make your account. It works once:\n\n    {address}{link}\n", flush=True)
    else:
        print(f"Open it at:\n\n    {address}/\n", flush=True)
    # No access log: addresses hold secret links.
    config = uvicorn.Config(
        application, lifespan="off", access_log=False, log_level="error", timeout_graceful_shutdown=1
    )
    uvicorn.Server(config).run([listener])
