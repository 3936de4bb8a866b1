"""Making an attack, and for the GM its odds and the stat block."""

import re
from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Request, gm_seat, require, seat
from campaign.models import Member
from campaign.responses import refuse, respond
from characters.access import readable_character
from characters.cards.attacks import verb_for
from characters.models import Character, Rolls
from characters.models.finding import heroes_with_phones
from combat.access import known_encounter, may_attack, possible_targets
from combat.cards.stat_block import able_members, next_member, stat_block
from combat.forms.attack import AttackForm
from combat.models import Combatant
from combat.views import multiattacks
from engine.attacks.attack import Attack
from engine.attacks.helping import help_in_words
from engine.attacks.odds import odds_in_words
from engine.attacks.preparing import find_attack
from engine.attacks.rules import Swing
from engine.checks.holding import saves_to_ask
from engine.fields import Field, Kind, choices
from engine.refusal import Refusal
from engine.sheet.sheet import Role, Sheet
from web.forms.form import SEEN, Form

# With the id of whoever holds the attack, and that attack's as the page showed it.
_SETTLING = (
    Field("do", "What to do", Kind.CHOICE, required=True, choices=choices("roll", "close"), hidden=True),
    SEEN.but(name="by"),
    SEEN.but(name="held"),
)


def attack(request: Request, campaign_id: int) -> HttpResponse:
    if multiattacks.is_asked_for(request):
        return multiattacks.multiattack(request, gm_seat(request, campaign_id))
    viewer = seat(request, campaign_id)
    campaign = viewer.campaign
    campaign.lock_if_saving()
    try:
        attacker, chosen = _attacker_and_attack(request, viewer)
    except Refusal as refusal:
        return refuse(request, refusal, viewer, title="The attack")
    form = AttackForm(request, viewer, attacker, chosen, possible_targets(viewer, attacker, chosen))
    if form.should_save():
        with form.showing_refusals(), campaign.record(viewer):
            if not may_attack(viewer, attacker, chosen):
                raise Refusal(f"It is not {attacker}'s turn.", "turns")
            make = partial(Rolls(campaign).hold_attack, attacker.pk) if "ask" in request.POST else attacker.attack
            make(chosen.name, form.target_ids, form.rule_values(), by=viewer, **form.dice())
    context: dict[str, Any] = {
        "template": "combat/attack.html",
        "previews": True,
        "submit": verb_for(chosen),
    }
    if request.method == "GET" or form.is_preview:
        context["note"], context["odds"] = _note_and_odds(viewer, form)
        context["can_ask"] = _can_ask(viewer, form)
    return respond(request, form, viewer, title=f"{attacker}'s {chosen.name}", **context)


@require_POST
def odds(request: Request, campaign_id: int) -> HttpResponse:
    """Answers the console's bar with what its attack would do to each target. It writes nothing."""
    viewer = gm_seat(request, campaign_id)
    try:
        if multiattacks.is_asked_for(request):
            return _as_outputs(multiattacks.odds(request, viewer))
        attacker, chosen = _attacker_and_attack(request, viewer)
    except Refusal as refusal:
        return _as_outputs([("note", str(refusal))])
    form = AttackForm(request, viewer, attacker, chosen, possible_targets(viewer, attacker, chosen))
    note, odds = _note_and_odds(viewer, form)
    said = [("note", note), ("dice", form.total_in_words), ("ask", "yes" if _can_ask(viewer, form) else "")]
    return _as_outputs([*said, *((each.key, words) for each, words in odds)])


def _as_outputs(outputs: list[tuple[object, str]]) -> HttpResponse:
    return HttpResponse(format_html_join("", '<output data-for="{}">{}</output>', outputs))


@require_POST
def settle_held_attack(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = Form(request, _SETTLING)
    if form.should_save():
        with form.showing_refusals():
            do, holder, seen = form.values.values()
            Rolls(viewer.campaign).settle_held_attack(holder, seen, land=do == "roll", by=viewer)
    return respond(request, form, viewer, title="The attack")


@require_safe
def show_stat_block(request: Request, campaign_id: int, encounter_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    order = known_encounter(viewer, encounter_id).order()
    chosen = next((each for each in order if each.character_id == character_id), None)
    picked = not request.GET.get("any_member")
    if not chosen or not (block := stat_block(viewer.campaign, order, chosen.pk, picked=picked)):
        raise Http404
    return render(request, "combat/console/stat_block.html", {"stat_block": block})


def _attacker_and_attack(request: Request, viewer: Member) -> tuple[Character, Attack]:
    asked = request.GET.dict() | request.POST.dict()
    if not re.fullmatch("[0-9]{1,18}", str(asked.get("by"))):
        raise Http404
    attacker = readable_character(viewer, int(str(asked["by"])))
    require(attacker.is_controlled_by(viewer) and viewer.may_take_turns)
    name = str(asked.get("with", ""))
    if viewer.is_gm and asked.get("any_member"):
        attacker = _next_of_their_group(request, viewer, attacker, name) or attacker
    return attacker, find_attack(attacker.sheet, name)


def _next_of_their_group(request: Request, viewer: Member, member: Character, attack: str) -> Character | None:
    """The page cannot know this: other attacks may be on their way, from it or from another device."""
    place = Combatant.in_open_encounters(member).last()
    if not place or not place.group:
        return None
    members = able_members(viewer.campaign, known_encounter(viewer, place.encounter_id).order(), place)
    # A target, or one who joins the attack, has another part in it.
    taken = {value.partition(" ")[0] for value in (*request.POST.getlist("who"), *request.POST.getlist("joined_by"))}
    return next_member([each for each in members if str(each.character_id) not in taken], attack)


def _can_ask(viewer: Member, form: AttackForm) -> bool:
    """Returns whether a player's hero would roll a save against it."""
    if not any(each.save for each in (form.attack, *form.riders)) or not form.is_valid():
        return False
    try:
        swing = form.attacker.swing(form.attack.name, form.target_ids, form.rule_values(), **form.dice())
    except Refusal:
        return False
    return bool(saves_to_ask(form.ruleset, swing, heroes_with_phones(viewer.campaign)))


def _note_and_odds(viewer: Member, form: AttackForm) -> tuple[str, list[tuple[Sheet, str]]]:
    """Returns why the app's die has an edge, and what would come of it for each target.

    The chances of harm are for the GM alone. A player is told what help would do for a hero.
    """
    try:
        swing = _swing_so_far(form)
    except Refusal as refusal:
        return str(refusal), []
    if not swing:
        return "", []
    ruleset = form.ruleset
    if form.attack.helps:
        known = [each for each in swing.targets if viewer.is_gm or each.role is Role.HERO]
        return "", [(each, words) for each in known if (words := help_in_words(ruleset, swing, each))]
    odds = [(target, odds_in_words(ruleset, swing, target)) for target in swing.targets] if viewer.is_gm else []
    return ruleset.attack_rules.note(swing), odds


def _swing_so_far(form: AttackForm) -> Swing | None:
    """Returns None until it has a target. Help for oneself has one as soon as its form opens."""
    attack, is_for_self = form.attack, form.attack.side == "self"
    if not form.is_bound:
        return form.attacker.swing(attack.name, [], {}) if is_for_self and attack.helps else None
    form.is_valid()
    if not (form.target_ids or is_for_self):
        return None
    try:
        dice = form.dice()
    except Refusal:
        dice = {}
    return form.attacker.swing(attack.name, form.target_ids, form.rule_values(), **dice)
