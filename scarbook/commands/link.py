"""`scarbook link`."""

import argparse
import sys
from typing import Any

from django.db import connection

from scarbook.database import backups
from scarbook.database.folder import last_address
from scarbook.database.opening import migrate, plain_errors, set_up


def add_commands(commands: Any, data: argparse.ArgumentParser) -> None:
    command = commands.add_parser("link", parents=[data], help="print a one-time link to set a forgotten password")
    command.add_argument("user", metavar="USER")
    command.set_defaults(run=_link)


def _link(args: argparse.Namespace) -> None:
    with plain_errors():
        set_up(args.data)
        if connection.vendor == "sqlite" and not backups.database().exists():
            sys.exit(f"There is no database in {backups.database().parent}. Name your data folder with --data.")
        migrate()
    from accounts.links import password_link
    from accounts.models import User, user_named

    if not (user := user_named(args.user)):
        known = ", ".join(user.username for user in User.objects.all() if user.is_staff or not user.is_guest)
        sys.exit(
            f"No user is called “{args.user}”. " + (f"The users are: {known}." if known else "There are none yet.")
        )
    if not user.is_active:
        sys.exit(f"{user.username} is shut out. The server's owner must first tick “May sign in” on their account.")
    print(f"With Scarbook running, open this link to set a password for {user.username}. It works once:")
    print(last_address() + password_link(user))
