"""The commands that play scene files."""

import argparse
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from secrets import randbits
from tempfile import TemporaryDirectory
from typing import Any

from django.db import connections

from rulesets import RULESETS
from scarbook.commands.arguments import whole_number
from scarbook.database.opening import migrate, plain_errors, set_up


def add_commands(commands: Any, data: argparse.ArgumentParser) -> None:
    command = commands.add_parser("replay", parents=[data], help="play scene files and check their expectations")
    command.add_argument("files", nargs="+", type=Path, metavar="FILE")
    command.add_argument("--json", action="store_true", help="print the state after each step, as JSON")
    command.add_argument("--keep", action="store_true", help="store each scene as a campaign, and print invitations")
    command.add_argument("--bestiary", type=Path, metavar="BOOK", help="stat blocks for a kept adventure's creatures")
    command.set_defaults(run=_replay)

    command = commands.add_parser(
        "forecast", help="play a scene, and then its adventure or running encounter many times"
    )
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument(
        "--fights", type=whole_number(1, 999_999_999), default=10_000, metavar="N", help="default: %(default)s"
    )
    command.add_argument("--enemies", choices=("spread", "focus", "finish"), default="spread", help="how they aim")
    command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same figures")
    genres = dict.fromkeys(key for ruleset in RULESETS.values() for key in ruleset.campaigns.genres)
    command.add_argument("--genre", choices=genres, metavar="ID", help="overrules the scene's: %(choices)s")
    command.add_argument("--bestiary", type=Path, metavar="BOOK", help="stat blocks for an adventure's creatures")
    command.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    command.set_defaults(run=_forecast)


def _replay(args: argparse.Namespace) -> int:
    with _database(keep=args.keep, folder=args.data):
        from scarbook.scenes.command import replay

        return replay(args.files, as_json=args.json, keep=args.keep, book=args.bestiary)


def _forecast(args: argparse.Namespace) -> int:
    with _database(keep=False):
        from engine.forecast.playing import Aim
        from scarbook.scenes.forecasting import Options, forecast_scene

        options = Options(
            fights=args.fights,
            aim=Aim(args.enemies),
            seed=randbits(64) if args.seed is None else args.seed,
            as_json=args.json,
            genre=args.genre,
            book=args.bestiary,
        )
        return forecast_scene(args.file, options)


@contextmanager
def _database(*, keep: bool, folder: Path | None = None) -> Iterator[None]:
    """Opens the user's database for what is to be kept, and otherwise one that is thrown away."""
    if not keep:
        os.environ.pop("DATABASE_URL", None)
    with ExitStack() as stack:
        with plain_errors():
            set_up(folder if keep else Path(stack.enter_context(TemporaryDirectory())))
            stack.callback(connections.close_all)
            migrate()
        yield
