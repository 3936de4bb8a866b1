"""Runs the web server."""

import errno
import signal
import socket
import sys

import uvicorn
from django.conf import settings
from django.db import connection
from uvicorn.supervisors import Multiprocess

from scarbook.database.folder import lack_of_room, remember_address


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        cause = "is taken, perhaps by Scarbook itself" if error.errno == errno.EADDRINUSE else f"is closed: {error}"
        sys.exit(f"Port {port} {cause}. Choose another with --port.")
    # Headers and body go out in two writes; without this the second waits for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def stop_cleanly_on_signals() -> None:
    """Being told to stop, or losing the terminal, ends the server as Ctrl-C does: with a last backup."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Ctrl-Break, on Windows.
    if hasattr(signal, "SIGBREAK"):
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    # Windows has no SIGHUP, and nohup asks for it to be ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def serve(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "scarbook.asgi:application",
        workers=workers,
        lifespan="off",
        # Addresses hold secret links.
        access_log=False,
        server_header=False,
        log_level="error",
        ws="wsproto",
        ws_per_message_deflate=False,
        ws_max_size=1024,
        timeout_graceful_shutdown=1,
    )
    if workers == 1:
        config.load()
    _greet(listener.getsockname()[1])
    connection.close()
    if workers == 1:
        return uvicorn.Server(config).run([listener])
    return Multiprocess(config, [listener]).run()


def _greet(port: int) -> None:
    from accounts.links import owner_link
    from web.network import lan_addresses

    address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
    remember_address(address)
    if settings.PUBLIC_URL:
        print(f"Listening for the proxy at http://127.0.0.1:{port}/")
    print(f"Scarbook keeps its data in {settings.DATA}. Ctrl-C stops it.")
    if connection.vendor == "sqlite" and (trouble := lack_of_room(settings.DATA)):
        print(f"{trouble} Until that is mended, campaigns can be read and exported but not changed.")
    if settings.LAN and (found := lan_addresses()):
        import segno

        lan, *others = found
        remember_address(f"http://{lan}:{port}")
        print(f"Phones and screens on this network can reach it at http://{lan}:{port}/")
        segno.make(f"http://{lan}:{port}/", micro=False).terminal(compact=True)
        if others:
            print("If they cannot, try", " or ".join(f"http://{other}:{port}/" for other in others))
    elif settings.LAN:
        print("This computer seems to be on no network. A campaign's Players page shows its address once it is.")
    link = owner_link()
    print("Open this link to make your account. It works once:" if link else "Open it at:")
    print(f"\n    {address}{link or '/'}\n", flush=True)
