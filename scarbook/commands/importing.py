"""The commands that read a roster, stat blocks or an archive."""

import argparse
import io
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.db import transaction

from characters.bestiary import reading as books
from characters.pdfs.reading import is_pdf, read_hero
from characters.roster.columns import RosterRow, as_values, heading
from characters.roster.decoding import LEGACY, detect_encoding
from characters.roster.errors import BadRoster
from characters.roster.reading import Roster, has_header, read_roster
from engine.limits import LARGEST_BOOK
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.text.words import counted, folded
from rulesets import RULESETS
from scarbook.database.folder import last_address
from scarbook.database.opening import migrate, plain_errors, set_up

if TYPE_CHECKING:
    from accounts.models import User
    from campaign.models import Campaign


def add_commands(commands: Any, data: argparse.ArgumentParser) -> None:
    encoding_help = f"of a text file, such as {', '.join(LEGACY)} (default: detected)"

    command = commands.add_parser(
        "roster", help="print, as JSON, the characters that a spreadsheet or a PDF would give"
    )
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--ruleset", required=True, choices=RULESETS)
    command.add_argument("--encoding", type=_text_encoding, help=encoding_help)
    command.set_defaults(run=_roster)

    command = commands.add_parser("bestiary", help="print, as JSON, the creatures that stat blocks would give")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--ruleset", required=True, choices=RULESETS)
    command.add_argument("--encoding", type=_text_encoding, help=encoding_help)
    command.set_defaults(run=_bestiary)

    command = commands.add_parser("import", parents=[data], help="import an archive or a roster of any size")
    command.add_argument("file", type=Path, metavar="FILE")
    kind = command.add_mutually_exclusive_group()
    kind.add_argument("--gm", metavar="USER", help="the GM of an archive's campaign (default: the server's owner)")
    kind.add_argument("--campaign", metavar="NAME", help="FILE is a roster, for the campaign of this name or number")
    command.add_argument("--bestiary", action="store_true", help="put a roster or stat blocks into its bestiary")
    command.add_argument("--encoding", type=_text_encoding, help=encoding_help)
    command.set_defaults(run=_import)


def _text_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"no encoding is called “{name}”. Try utf-8, {', '.join(LEGACY)}.") from None
    return name


def _roster(args: argparse.Namespace) -> int:
    ruleset = RULESETS[args.ruleset]
    try:
        data = _read_file(args.file)
        if is_pdf(data) or args.file.suffix.lower() == ".pdf":
            rows = [_read_pdf_and_report(data, ruleset)]
        else:
            rows = _read_and_report(data, ruleset, args.encoding).rows
    except Refusal as error:
        print(error, file=sys.stderr)
        return 2
    print(json.dumps([as_values(row, ruleset) for row in rows], indent=1, default=asdict))
    return 0


def _read_pdf_and_report(data: bytes, ruleset: Ruleset[Any]) -> RosterRow:
    hero = read_hero(io.BytesIO(data), ruleset)
    for doubt in hero.doubts:
        print(doubt, file=sys.stderr)
    return RosterRow(ruleset.new_sheet(hero.values))


def _bestiary(args: argparse.Namespace) -> int:
    ruleset = RULESETS[args.ruleset]
    try:
        data = _read_file(args.file, most=LARGEST_BOOK + 1)
        book = _read_book_and_report(data, ruleset, args.encoding)
    except Refusal as error:
        print(error, file=sys.stderr)
        return 2
    # One on each line. Indenting a whole book would take as long as reading it.
    for number, entry in enumerate(book.entries):
        print("," if number else "[", json.dumps(books.as_values(entry.sheet, ruleset)))
    print("]")
    return 0


def _read_book_and_report(data: bytes, ruleset: Ruleset[Any], encoding: str | None) -> books.Book:
    text, used = books.book_text(data, encoding)
    book = books.read_book(text, ruleset)
    if not encoding:
        _report_guess(used)
    for entry in book.entries:
        for doubt in filter(None, (*entry.doubts, entry.about_unused_dice)):
            print(f"{entry.sheet.name}: {doubt}", file=sys.stderr)
    for fault in book.faults:
        print(f"Left out: {fault}", file=sys.stderr)
    return book


def _import_book(data: bytes, campaign: "Campaign", encoding: str | None) -> bool:
    """Returns False, and does nothing, for a file that has no stat blocks."""
    from characters.bestiary.storing import names_taken, store_entries

    try:
        book = _read_book_and_report(data, campaign.ruleset, encoding)
    except books.NotABook:
        return False
    if taken := names_taken(campaign, book.entries):
        print(f"Left out, as they are there already: {', '.join(taken)}", file=sys.stderr)
    stored = store_entries(campaign, book.entries, by=campaign.members.filter(is_gm=True).first())
    print(f"Imported {books.in_words(stored)} into {campaign}.")
    print("Undo takes the import back.")
    return True


def _import(args: argparse.Namespace) -> int:
    try:
        if args.campaign is None and (args.bestiary or args.encoding):
            raise Refusal("--bestiary and --encoding are for a roster: name its campaign with --campaign.")
        data = _read_file(args.file)
        with plain_errors():
            set_up(args.data)
            migrate()
            if args.campaign is None:
                _import_archive(data, args.gm)
            else:
                import_into(_find_campaign(args.campaign), data, args.encoding, bestiary=args.bestiary)
    except Refusal as error:
        print(error, "Nothing was imported.", sep="\n", file=sys.stderr)
        return 2
    return 0


def import_into(campaign: "Campaign", data: bytes, encoding: str | None, *, bestiary: bool) -> None:
    """A roster is tried first, since its notes can hold whole stat blocks."""
    try:
        _import_roster(data, campaign, encoding, bestiary=bestiary)
    except BadRoster:
        if not bestiary or _has_header(data, campaign.ruleset, encoding) or not _import_book(data, campaign, encoding):
            raise


def _has_header(data: bytes, ruleset: Ruleset[Any], encoding: str | None) -> bool:
    text = data.decode(encoding or detect_encoding(data) or "utf-8", errors="replace")
    return has_header(text.removeprefix("\ufeff"), ruleset)


def _read_file(file: Path, most: int = -1) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(most)
    except OSError as error:
        raise Refusal(f"Scarbook cannot read {file}: {error.strerror}.") from None


def _report_guess(encoding: str | None) -> None:
    if encoding in LEGACY:
        others = ", ".join(name for name in LEGACY if name != encoding)
        print(f"Read as {LEGACY[encoding]}. If letters look wrong, give --encoding one of: {others}.", file=sys.stderr)


def _read_and_report(data: bytes, ruleset: Ruleset[Any], encoding: str | None, **options: Any) -> Roster:
    """Reads a roster, and says on standard error what the preview page would."""
    if not encoding:
        encoding = detect_encoding(data)
        _report_guess(encoding)
    roster = read_roster(data, ruleset, encoding=encoding, **options)
    for column in roster.other_columns.values():
        readers = "whoever reads the sheet" if column.public else "the GM alone"
        print(f"An import keeps {column.name} as a {column.kind}, for {readers}.", file=sys.stderr)
    for field in roster.to_tick:
        print(f"To have {field.label} played by the rules, head its column “{heading(field)}”.", file=sys.stderr)
    if roster.skipped_sheets:
        print(f"Sheets that were not read: {', '.join(roster.skipped_sheets)}", file=sys.stderr)
    if roster.ignored:
        print(f"Left out: {', '.join(roster.ignored)}", file=sys.stderr)
    return roster


def _import_roster(data: bytes, campaign: "Campaign", encoding: str | None, *, bestiary: bool) -> None:
    from characters.roster.storing import names_in_use, rows_to_store, store_rows

    taken = names_in_use(campaign, bestiary=bestiary)
    roster = _read_and_report(
        data, campaign.ruleset, encoding, bestiary=bestiary, taken=taken, settings=campaign.settings
    )
    by = campaign.members.filter(is_gm=True).first()
    store_rows(campaign, rows_to_store(roster), bestiary=bestiary, by=by)
    if bestiary:
        print(f"Imported {counted(len(roster.rows), 'creature')} into the bestiary of {campaign}.")
    else:
        print(f"Imported {counted(len(roster.rows), 'character')} into {campaign}.")
    print("Undo takes the import back.")


def _find_campaign(wanted: str) -> "Campaign":
    """By its number if one has that, since two can share a name."""
    from campaign.models import Campaign

    campaigns = list(Campaign.objects.filter(retired=False).order_by("pk"))
    found = [each for each in campaigns if str(each.pk) == wanted]
    found = found or [each for each in campaigns if folded(each.name) == folded(wanted)]
    if len(found) == 1:
        return found[0]
    if not campaigns:
        raise Refusal("This data folder has no campaigns. Name yours with --data.")
    problem = f"{len(found)} campaigns are called “{wanted}”." if found else f"No campaign is called “{wanted}”."
    choices = "".join(f"\n{each.pk:>4}  {each.name}" for each in found or campaigns)
    raise Refusal(f"{problem} Give --campaign one of these numbers:{choices}")


def _import_archive(data: bytes, username: str | None) -> None:
    from scarbook.archive.reading import read_archive
    from scarbook.archive.splitting import NotAnArchive
    from scarbook.archive.storing import storing
    from scarbook.archive.unfinished import finish

    gm = _find_gm(username)
    try:
        archive = read_archive(data, any_size=True)
    except NotAnArchive as refusal:
        raise Refusal(f"{refusal} If it is a roster, name its campaign with --campaign.") from None
    with storing(archive) as campaign, transaction.atomic():
        seat = finish(campaign, gm)
        link = seat.campaign.get_absolute_url() if gm else seat.invite(hosts=True)
    if gm:
        print(f"Imported {seat.campaign}, with {gm.username} as its GM. With Scarbook running, it is at:")
    else:
        print(f"Imported {seat.campaign}. With Scarbook running, open this link to be its GM. It works once:")
    print(last_address() + link)


def _find_gm(username: str | None) -> "User | None":
    """Returns None if nobody is named and the server has no owner yet."""
    from accounts.models import User, user_named

    users = User.objects.filter(is_active=True).order_by("pk")
    if username is None:
        return users.filter(is_superuser=True).first()
    if (user := user_named(username)) and user.is_active:
        return user
    known = ", ".join(user.username for user in users if user.is_staff or not user.is_guest)
    advice = f"The users are: {known}." if known else "There are none yet: leave --gm out to get an invitation."
    raise Refusal(f"No user is called “{username}”. {advice}")
