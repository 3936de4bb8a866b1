"""The `scarbook` command."""

import argparse
import sys
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from scarbook.commands import backing_up, importing, link, playing, serve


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
    for module in (serve, link, playing, importing, backing_up):
        module.add_commands(commands, data)
    return parser
