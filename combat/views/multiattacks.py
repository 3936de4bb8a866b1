"""All the attacks of a turn in one step. The addresses of one attack lead here when they are asked for `all`."""

import re

from django.http import Http404, HttpResponse

from campaign.access import Request
from campaign.models import Member
from campaign.responses import refuse, respond
from characters.access import readable_character
from characters.models import Character
from combat.access import known_encounter, possible_targets
from combat.cards.stat_block import able_members, next_member
from combat.forms.multiattack import MultiattackForm
from combat.models import Combatant
from engine.attacks.odds import attack_odds
from engine.dice.percent import percent
from engine.fight.group_attacks import routine
from engine.refusal import Refusal


def is_asked_for(request: Request) -> bool:
    return bool(request.GET.get("all") or request.POST.get("all"))


def multiattack(request: Request, viewer: Member) -> HttpResponse:
    campaign = viewer.campaign
    campaign.lock_if_saving()
    first, *others = _attackers(request, viewer)
    title = f"{first} and their group" if others else f"{first}: {campaign.ruleset.display.multiattack_word}"
    try:
        form = _form(request, viewer, first)
    except Refusal as refusal:
        return refuse(request, refusal, viewer, title=title)
    if form.should_save():
        with form.showing_refusals():
            ids = [each.pk for each in others]
            first.multiattack(form.cleaned_data["who"], form.values, others=ids, by=viewer, **form.choices())
    return respond(request, form, viewer, title=title, lead="The app rolls every die.", submit="Attack")


def odds(request: Request, viewer: Member) -> list[tuple[object, str]]:
    """Returns the chance that each of the first attacker's attacks lands, for their target. Or refuses."""
    first, *_ = _attackers(request, viewer)
    form = _form(request, viewer, first)
    if not form.is_valid():
        return []
    target, words = form.cleaned_data["who"], []
    for attack in dict.fromkeys(routine(first.sheet)):
        swing = first.swing(attack.name, [target], form.values, resist=form.choices()["resist"])
        chance = attack_odds(viewer.campaign.ruleset, swing.but(riders=()), swing.targets[0]).hit
        words.append(f"{attack.name} hits {percent(chance)}")
    return [(target, " · ".join(words))]


def _form(request: Request, viewer: Member, attacker: Character) -> MultiattackForm:
    attacks = routine(attacker.sheet)
    if not attacks:
        raise Refusal(f"{attacker} has no ordinary attack ready.", "attacks")
    return MultiattackForm(request, viewer, attacker, possible_targets(viewer, attacker, attacks[0]))


def _attackers(request: Request, viewer: Member) -> list[Character]:
    """As for one attack, it is the server that knows who of a group is next."""
    asked = request.GET.dict() | request.POST.dict()
    if not re.fullmatch("[0-9]{1,18}", str(asked.get("by"))):
        raise Http404
    named = readable_character(viewer, int(str(asked["by"])))
    whole_group = asked.get("all") == "group"
    place = Combatant.in_open_encounters(named).last()
    if not (place and place.group and (whole_group or asked.get("any_member"))):
        return [named]
    members = able_members(viewer.campaign, known_encounter(viewer, place.encounter_id).order(), place)
    armed = [each for each in members if routine(each.character.sheet) and str(each.character_id) != asked.get("who")]
    if not armed:
        return [named]
    if whole_group:
        return [each.character for each in armed]
    return [next_member(armed, routine(armed[0].character.sheet)[-1].name) or named]
