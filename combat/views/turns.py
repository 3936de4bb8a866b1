"""Passing the turn, initiative, and the GM's moves in the order."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat
from campaign.responses import respond
from combat.access import known_encounter
from combat.forms.encounters import command_field
from combat.models.stored_encounter import load_fight
from engine.fight.initiative import awaited_dice
from web.forms.form import SEEN, Form


@require_POST
def next_turn(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    form = Form(request, [SEEN])
    if form.should_save():
        with form.showing_refusals():
            encounter.next_turn(by=viewer, seen=form.values["seen"])
    return respond(request, form, viewer, title="Next turn")


@require_POST
def initiative(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    form = Form(request, [*awaited_dice(load_fight(encounter, encounter.order())), SEEN.but(required=False)])
    if form.should_save():
        with form.showing_refusals():
            dice = form.values
            seen = dice.pop("seen")
            encounter.turn_order.roll_initiative(dice, by=viewer, seen=seen)
    return respond(request, form, viewer, title="Initiative")


@require_POST
def place(request: Request, campaign_id: int, encounter_id: int, combatant_id: int) -> HttpResponse:
    """Changes one combatant's place in the order, or their whole group."""
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    for_groups = ("alone", "split", "reveal", "hide", "ally", "enemy")
    for_anyone = ("delay", "act", "up", "down", "turn", "leave", "fewer", "finish")
    form = Form(request, [command_field(*for_anyone, *for_groups)])
    if form.should_save():
        with form.showing_refusals():
            match do := form.values["do"]:
                case "delay":
                    encounter.turn_order.delay(combatant_id, by=viewer)
                case "act":
                    encounter.turn_order.step_in(combatant_id, by=viewer)
                case "up":
                    encounter.turn_order.move(combatant_id, earlier=True, by=viewer)
                case "down":
                    encounter.turn_order.move(combatant_id, earlier=False, by=viewer)
                case "turn":
                    encounter.turn_order.give_turn(combatant_id, by=viewer)
                case "leave":
                    encounter.cast.leave(combatant_id, by=viewer)
                case "fewer":
                    encounter.cast.leave_before_the_start(combatant_id, by=viewer)
                case "finish":
                    encounter.cast.finish_off(combatant_id, by=viewer)
                case "alone" | "split":
                    encounter.cast.split(combatant_id, whole=do == "split", by=viewer)
                case "reveal" | "hide":
                    encounter.cast.hide_group(combatant_id, do == "hide", by=viewer)
                case "ally" | "enemy":
                    encounter.cast.mark_group(combatant_id, ally=do == "ally", by=viewer)
    return respond(request, form, viewer, title=encounter.name)
