"""A character's sheet, and the GM's controls that depend on their place in a fight."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat, seat
from campaign.models import Member
from campaign.responses import respond
from characters.access import former_scars, readable_character, the_party
from characters.cards.builder import CardBuilder
from characters.cards.counters import counter_cards
from characters.cards.log import EntryText, Log, history
from characters.facts import read_facts
from characters.forms.changing import CorrectionForm
from characters.models import Character
from combat.access import current_turn
from combat.models import Combatant, Encounter
from combat.views.own_turn import own_turn
from engine.common_fields import INITIATIVE
from engine.counters.missing import missing_counters
from table.body_map import scar_cards
from table.sheet_attacks import sheet_attacks
from web.forms.form import Form
from web.live.pages import page


@page
def sheet(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    party = the_party(viewer.campaign)
    character = next((each for each in party if each.pk == character_id), None)
    if not character:
        character = readable_character(viewer, character_id)
    cards = CardBuilder(viewer, party)
    controlled = character.is_controlled_by(viewer)
    # From this sheet, it is this character who helps the others.
    helping = CardBuilder(viewer, [character])
    recovers = not (character.sheet.dead or character.sheet.dying or character.sheet.name_only)
    log = history(viewer, character.pk)
    context = {
        "viewer": viewer,
        "cards": cards,
        "card": cards.card(character, whole=True),
        "controlled": controlled,
        "in_peril": [
            (helping.card(each), cards.ruleset.display.cannot_help(character.sheet, each.sheet) if controlled else "")
            for each in party
            if character.is_hero and each != character and each.sheet.dying
        ],
        "awaited": [
            (each.name, each.get_absolute_url(), call)
            for each in party
            if each != character and each.is_played_by(viewer) and (call := _call_for(viewer, each, cards))
        ],
        "theirs": character.is_played_by(viewer),
        "turn": _whose_turn(viewer, character),
        "own_turn": own_turn(viewer, character),
        "attacks": sheet_attacks(viewer, character, counter_cards(viewer, character)),
        "missing_counters": missing_counters(character.sheet) if controlled else (),
        "facts": read_facts(character.facts),
        "secret_facts": read_facts(character.secret_facts) if viewer.is_gm else (),
        "may_level_up": character.sheet.conscious and not character.sheet.is_npc,
        "secrets": character.secrets if viewer.is_gm else "",
        "recovery": cards.ruleset.time.time_to_recover(character.sheet, cards.rule_context) if recovers else "",
        "epitaph": character.epitaph if character.sheet.dead else "",
        "scars": scar_cards(viewer, character.scar_list),
        "former_scars": scar_cards(viewer, former_scars(viewer, character)),
        "notes": character.notes,
        "log": log,
        "own_attack": _own_attack(viewer, log),
        "only": _all_that_matter(viewer, character, party, log),
    }
    return render(request, "table/sheet/page.html", context)


def _all_that_matter(viewer: Member, character: Character, party: Sequence[Character], log: Log) -> list[int]:
    """Returns the heroes on whom a plain blow changes this page, or none if a blow on anyone might."""
    needs_help = not character.sheet.conscious or any(each.sheet.dying for each in party)
    if viewer.is_gm or needs_help or log.undo or log.redo:
        return []
    return [each.pk for each in party if each == character or each.is_controlled_by(viewer)]


def _own_attack(viewer: Member, log: Log) -> EntryText | None:
    """Returns the newest entry if it is an attack that the viewer made, so that its result shows where they tapped."""
    for entry in log.entry_texts[:1]:
        # What paying for it does, such as to end a concentration, is told first.
        is_an_attack = any(sentence.tone == "attack" for sentence in entry.sentences)
        if is_an_attack and entry.author == viewer.name and not entry.undone and entry != log.own_roll:
            return entry
    return None


def _whose_turn(viewer: Member, character: Character) -> tuple[str, bool] | None:
    """Returns it in words, and whether it is this character's."""
    if not (turn := current_turn(viewer.campaign)):
        return None
    theirs = character.pk in turn.acting
    if theirs and character.is_played_by(viewer):
        return "Your turn", True
    name = turn.name if viewer.is_gm else turn.name_for_players or "The GM"
    is_plural = len(turn.acting) > 1 and name.endswith("s")
    return f"{name}' turn" if is_plural else f"{name}'s turn", theirs


def _call_for(viewer: Member, hero: Character, cards: CardBuilder) -> str:
    """Returns what the table is waiting for from another of the viewer's heroes, if anything."""
    turn, own, sheet = current_turn(viewer.campaign), own_turn(viewer, hero), hero.sheet
    calls = [f"It is {hero}'s turn."] if turn and hero.pk in turn.acting else []
    if own and own.die:
        calls.append(f"{hero} has initiative to roll.")
    if sheet.owed and hero.is_controlled_by(viewer):
        calls.append(f"{hero} owes a {sheet.roll_name(sheet.owed[0])}.")
    if any(offer.action == "check" for offer in cards.controls.offers(hero, ())):
        calls.append(f"The GM asks {hero} for a roll.")
    return " ".join(calls)


def _place(request: Request, character: Character) -> Combatant | None:
    """Returns the place in an encounter whose row the request came from."""
    places = Combatant.in_open_encounters(character)
    return next((each for each in places if str(each.pk) == request.GET.get("place")), None)


def menu(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    """Shows everything that the GM can do to one character, for the button at the end of their row."""
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    cards = CardBuilder(viewer, [])
    place = _place(request, character)
    context = {
        "viewer": viewer,
        "cards": cards,
        "card": cards.card(character, whole=True),
        "title": character.name,
        "counters": counter_cards(viewer, character),
        "missing_counters": missing_counters(character.sheet),
        "controlled": True,
        "combatant": place,
        "in_a_group": place and place.group and place.encounter.combatants.filter(group=place.group).count() > 1,
    }
    return render(request, "table/menu.html", context)


def edit_in_row(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    """Shows the commonest corrections, and initiative, in place on a row."""
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    campaign.lock_if_saving()
    character = readable_character(viewer, character_id)
    place = _place(request, character)
    specs = [spec for spec in campaign.ruleset.sheets.correction_fields if not (spec.more or spec.only_with)]
    if place and campaign.ruleset.turns.initiative.has_numbers:
        specs.append(INITIATIVE)
    form = CorrectionForm(request, character.sheet, specs, initiative=place and place.initiative)
    form.auto_id = f"edit{character.pk}-%s"
    if form.should_save() and (changes := form.values):
        with form.showing_refusals(), campaign.record(viewer):
            if place and "initiative" in changes:
                encounter = campaign.encounters.get(pk=place.encounter_id)
                encounter.turn_order.set_initiative(place.pk, changes.pop("initiative"), by=viewer)
            if changes:
                character.correct(changes, by=viewer)
    template = "table/edit.html" if request.htmx else "form.html"
    return respond(request, form, viewer, title=f"Correct {character}", template=template, id=character.pk)


@require_POST
def retire(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            Encounter.retire_character(character, by=viewer)
            return redirect(viewer.campaign)
    return respond(request, form, viewer, title=f"Retire {character}")
