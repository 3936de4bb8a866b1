"""The `scarbook` command. Django is set up only once the data folder is known, so its imports come late."""

import argparse
import os
import sys
from contextlib import ExitStack, suppress
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import DatabaseError, connections

from scarbook.folder import DEFAULT_PORT, last_address


def main() -> None:
    # A name or a QR code must not stop a terminal that cannot show it.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    args = _parser().parse_args(words)
    try:
        sys.exit(args.run(args))
    except KeyboardInterrupt:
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
    command.set_defaults(run=_serve)

    command = commands.add_parser("link", parents=[data], help="print a one-time link to set a forgotten password")
    command.add_argument("user", metavar="USER")
    command.set_defaults(run=_link)

    command = commands.add_parser("replay", parents=[data], help="play scene files and check their expectations")
    command.add_argument("files", nargs="+", type=Path, metavar="FILE")
    command.add_argument("--json", action="store_true", help="print the state after each step, as JSON")
    command.add_argument("--keep", action="store_true", help="store each scene as a campaign, and print invitations")
    command.set_defaults(run=_replay)
    return parser


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def _open(folder: Path | None) -> None:
    if folder:
        os.environ["SCARBOOK_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "scarbook.settings"
    # What Scarbook writes is for its user alone.
    os.umask(0o077)
    try:
        django.setup()
        call_command("migrate", verbosity=0, skip_checks=True)
    except (OSError, DatabaseError) as error:
        sys.exit(f"Scarbook cannot use its data folder: {error}")


def _serve(args: argparse.Namespace) -> int:
    from scarbook.server import listen, serve

    listener = listen(args.port, lan=args.lan)
    os.environ["SCARBOOK_LAN"] = str(args.lan)
    _open(args.data)
    with suppress(KeyboardInterrupt):
        serve(listener)
    return 0


def _link(args: argparse.Namespace) -> int:
    _open(args.data)
    from accounts.links import password_link
    from accounts.models import User

    if not (user := User.objects.filter(username__iexact=args.user).first()):
        known = ", ".join(user.username for user in User.objects.all() if user.has_usable_password())
        sys.exit(
            f"No user is called “{args.user}”. " + (f"The users are: {known}." if known else "There are none yet.")
        )
    print(f"With Scarbook running, open this link to set a password for {user.username}. It works once:")
    print(last_address() + password_link(user))
    return 0


def _replay(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        _open(args.data if args.keep else Path(stack.enter_context(TemporaryDirectory())))
        stack.callback(connections.close_all)
        from scarbook.scenes.command import replay

        return replay(args.files, as_json=args.json, keep=args.keep)
