"""`scarbook backup` and `scarbook restore`."""

import argparse
import sys
from pathlib import Path
from typing import Any

from django.db import connection

from scarbook.database import backups
from scarbook.database.opening import plain_errors, set_up, sole_use


def add_commands(commands: Any, data: argparse.ArgumentParser) -> None:
    command = commands.add_parser("backup", parents=[data], help="copy the database, safely even during play")
    command.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: in the data folder's backups")
    command.set_defaults(run=_backup)

    command = commands.add_parser("restore", parents=[data], help="put a backup back, and keep what it replaces")
    command.add_argument("file", type=Path, metavar="FILE")
    command.set_defaults(run=_restore)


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
