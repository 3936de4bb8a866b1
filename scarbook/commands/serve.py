"""`scarbook serve`."""

import argparse
import os
import sys
from contextlib import ExitStack, suppress
from typing import Any

from django.db import connection

from scarbook.commands.arguments import whole_number
from scarbook.database.auto_backups import backing_up
from scarbook.database.folder import DEFAULT_PORT
from scarbook.database.opening import migrate, plain_errors, set_up, sole_use


def add_commands(commands: Any, data: argparse.ArgumentParser) -> None:
    command = commands.add_parser("serve", parents=[data], help="run the server (the default)")
    command.add_argument(
        "--port", type=whole_number(0, 65_535), default=DEFAULT_PORT, help="default: %(default)s; 0 takes any free one"
    )
    command.add_argument("--lan", action="store_true", help="let phones and screens on the local network connect")
    command.add_argument(
        "--workers", type=whole_number(1, 32), default=1, metavar="N", help="processes, with PostgreSQL (1 to 32)"
    )
    command.set_defaults(run=_serve)


def _serve(args: argparse.Namespace) -> None:
    from scarbook.serving.server import listen, serve, stop_cleanly_on_signals

    listener = listen(args.port, lan=args.lan)
    os.environ["SCARBOOK_LAN"] = str(args.lan)
    os.environ["SCARBOOK_SERVING_PORT"] = str(listener.getsockname()[1])
    stop_cleanly_on_signals()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        with plain_errors():
            set_up(args.data)
            if args.workers > 1 and connection.vendor == "sqlite":
                sys.exit("Several workers need PostgreSQL: set DATABASE_URL, or leave --workers out.")
            stack.enter_context(sole_use())
            migrate(checking=True)
        if connection.vendor == "sqlite":
            stack.enter_context(backing_up())
        serve(listener, args.workers)
