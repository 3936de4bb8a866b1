"""The `scarbook` command. Django is set up only once the data folder is known, so the apps are imported late."""

import argparse
import os
import sys
from contextlib import ExitStack, suppress
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection, connections

from scarbook.commands import importing
from scarbook.database import backups
from scarbook.database.auto_backups import backing_up
from scarbook.database.folder import DEFAULT_PORT, last_address
from scarbook.database.opening import migrate, plain_errors, set_up, sole_use


def main() -> None:
    # A name or a QR code must not stop a terminal that cannot show it.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    words = sys.argv[1:]
    if len(words) > 2 and words[0] == "--data" and not words[2].startswith("-"):
        words.insert(0, words.pop(2))
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    args = _parser().parse_args(words)
    try:
        sys.exit(args.run(args))
    except (KeyboardInterrupt, BrokenPipeError):
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scarbook", description="A campaign manager that knows the rules of harm.")
    parser.add_argument("--version", action="version", version=version("scarbook"))
    data = argparse.ArgumentParser(add_help=False)
    data.add_argument("--data", type=Path, metavar="FOLDER", help="the data folder (default: your user's)")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("serve", parents=[data], help="run the server (the default)")
    command.add_argument("--port", type=port, default=DEFAULT_PORT, help="default: %(default)s; 0 takes any free one")
    command.add_argument("--lan", action="store_true", help="let phones and screens on the local network connect")
    command.add_argument("--workers", type=workers, default=1, metavar="N", help="processes, with PostgreSQL (1 to 32)")
    command.set_defaults(run=_serve)

    command = commands.add_parser("link", parents=[data], help="print a one-time link to set a forgotten password")
    command.add_argument("user", metavar="USER")
    command.set_defaults(run=_link)

    command = commands.add_parser("replay", parents=[data], help="play scene files and check their expectations")
    command.add_argument("files", nargs="+", type=Path, metavar="FILE")
    command.add_argument("--json", action="store_true", help="print the state after each step, as JSON")
    command.add_argument("--keep", action="store_true", help="store each scene as a campaign, and print invitations")
    command.set_defaults(run=_replay)

    command = commands.add_parser("forecast", help="play a scene, and then its running encounter many times")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--fights", type=fights, default=10_000, metavar="N", help="default: %(default)s")
    command.add_argument("--enemies", choices=("spread", "focus", "finish"), default="spread", help="how they aim")
    command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same figures")
    command.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    command.set_defaults(run=_forecast)

    importing.add_commands(commands, data)

    command = commands.add_parser("backup", parents=[data], help="copy the database, safely even during play")
    command.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: in the data folder's backups")
    command.set_defaults(run=_backup)

    command = commands.add_parser("restore", parents=[data], help="put a backup back, and keep what it replaces")
    command.add_argument("file", type=Path, metavar="FILE")
    command.set_defaults(run=_restore)
    return parser


def port(text: str) -> int:
    return range(65536).index(int(text))


def workers(text: str) -> int:
    return range(1, 33).index(int(text)) + 1


def fights(text: str) -> int:
    return range(1, 10**9).index(int(text)) + 1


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


def _link(args: argparse.Namespace) -> None:
    with plain_errors():
        set_up(args.data)
        if connection.vendor == "sqlite" and not backups.database().exists():
            sys.exit(f"There is no database in {backups.database().parent}. Name your data folder with --data.")
        migrate()
    from accounts.links import password_link
    from accounts.models import User

    if not (user := User.objects.filter(username__iexact=args.user).first()):
        known = ", ".join(user.username for user in User.objects.all() if user.is_staff or not user.is_guest)
        sys.exit(
            f"No user is called “{args.user}”. " + (f"The users are: {known}." if known else "There are none yet.")
        )
    print(f"With Scarbook running, open this link to set a password for {user.username}. It works once:")
    print(last_address() + password_link(user))


def _replay(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        if not args.keep:
            os.environ.pop("DATABASE_URL", None)
        with plain_errors():
            set_up(args.data if args.keep else Path(stack.enter_context(TemporaryDirectory())))
            stack.callback(connections.close_all)
            migrate()
        from scarbook.scenes.command import replay

        return replay(args.files, as_json=args.json, keep=args.keep)


def _forecast(args: argparse.Namespace) -> int:
    os.environ.pop("DATABASE_URL", None)
    with ExitStack() as stack:
        with plain_errors():
            set_up(Path(stack.enter_context(TemporaryDirectory())))
            stack.callback(connections.close_all)
            migrate()
        from engine.forecast.playing import Aim
        from scarbook.scenes.forecasting import forecast_scene

        return forecast_scene(args.file, fights=args.fights, aim=Aim(args.enemies), seed=args.seed, as_json=args.json)


def _require_sqlite(tool: str) -> None:
    if connection.vendor != "sqlite":
        sys.exit(f"This command is for SQLite. With PostgreSQL use {tool}, as docs/hosting.md shows.")


def _backup(args: argparse.Namespace) -> None:
    with plain_errors():
        set_up(args.data)
        _require_sqlite("pg_dump")
        print(f"Backed up to {backups.back_up(args.file)}")


def _restore(args: argparse.Namespace) -> None:
    with plain_errors():
        set_up(args.data)
        _require_sqlite("pg_restore")
        with sole_use():
            kept = backups.restore(args.file)
    print(f"Restored {args.file}." + (f" What it replaced is kept as {kept}" if kept else ""))
