"""Character sheets made for the tests, in the two formats that players bring."""

import io

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

from rulesets import RULESETS
from rulesets.fifth.sheet import ABILITIES, modifier_of

SCORES = {"str": 16, "dex": 14, "con": 14, "int": 10, "wis": 12, "cha": 8}


def _scores(scores):
    boxes = {}
    for name in ABILITIES:
        boxes |= {name.upper(): str(scores[name]), f"{name.upper()}mod ": f"{modifier_of(scores[name]):+}"}
    return boxes


def _weapons(rows):
    boxes = {}
    for number, row in enumerate(rows, 1):
        names = (f"Wpn{number} AtkBonus ", f"Wpn{number} Damage", f"Wpn Notes {number}")
        boxes |= zip(("Wpn Name" if number == 1 else f"Wpn Name {number}", *names), row, strict=False)
    return boxes


def beyond(classes="Fighter 5", weapons=(("Longsword", "+6", "1d8+3 Slashing"),), spells=(), scores=(), **boxes):
    """`spells` holds headers, such as (1, "4 Slots OOOO"), and rows: a name, or that with its source and notes."""
    head = {"CharacterName": "Asta", "CLASS  LEVEL": classes, "PLAYER NAME": "Sam Realname", "Defenses": ""}
    fields = [
        *(head | _scores(SCORES | dict(scores)) | {"MaxHP": "44", "AC": "18"} | _weapons(weapons) | boxes).items()
    ]
    for number, row in enumerate(spells):
        row = (row,) if isinstance(row, str) else row
        if isinstance(row[0], int):
            header = f"=== {row[0]}th LEVEL ===" if row[0] else "=== CANTRIPS ==="
            fields += [(f"spellHeader{number}", header), (f"spellSlotHeader{number}", row[1])]
        else:
            fields += zip((f"spell{each}{number}" for each in ("Name", "Source", "Notes")), row, strict=False)
    return fields


def fillable(classes="Fighter 5", weapons=(("Longsword", "+6", "1d8+3"),), scores=(), **boxes):
    head = {"CharacterName": "Asta", "ClassLevel": classes, "PlayerName": "Sam Realname", "HPMax": "44", "AC": "18"}
    return [*(head | _scores(SCORES | dict(scores)) | _weapons(weapons) | boxes).items()]


def read(fields, ruleset="5e-2024"):
    """Returns the new hero's sheet, and all the doubts as one text."""
    hero = RULESETS[ruleset].roster.read_pdf(fields)
    return RULESETS[ruleset].new_sheet(hero.values), "\n".join(hero.doubts)


def widget(name=None, value=None):
    entries = {key: TextStringObject(text) for key, text in (("/T", name), ("/V", value)) if text is not None}
    return DictionaryObject(
        {NameObject(key): each for key, each in {"/Subtype": NameObject("/Widget"), **entries}.items()}
    )


def pdf(*pages, password=None):
    """Each page is a list of fields. As in D&D Beyond's files, only the pages know of them."""
    writer, file = PdfWriter(), io.BytesIO()
    for fields in pages:
        widgets = (widget(*each) if isinstance(each, tuple) else each for each in fields)
        writer.add_blank_page(612, 792)[NameObject("/Annots")] = ArrayObject(widgets)
    if password is not None:
        writer.encrypt(password, "the owner's")
    writer.write(file)
    return file.getvalue()
