from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat, seat
from campaign.forms import SEEN, Form
from campaign.models import Entry, Member
from campaign.pages import actor, form_view, page, revision_view
from campaign.story import recent_log
from characters.models import Character, Creature
from combat.access import known_encounter
from combat.cards import fight_card
from combat.forms import EntrantsForm, NotesForm, SpawnForm, initiative_fields
from combat.markdown import as_markdown
from combat.models import Encounter, State
from combat.models.stored_fight import load_fight
from combat.summary import summarize
from rulesets.fields import NAME, Field, Kind, choices
from rulesets.play import Refusal


def _order(*names: str) -> Field:
    return Field("do", "What to do", Kind.CHOICE, required=True, choices=choices(*names), hidden=True)


@page
def console(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    fight = fight_card(viewer, encounter)
    log = recent_log(viewer, Entry.objects.filter(chapter_id=encounter.chapter_id))
    context = {"viewer": viewer, "fight": fight, "dealer": fight.dealer, "log": log}
    if encounter.state == State.ENDED:
        context["summary"] = summarize(viewer, encounter)
    elif viewer.is_gm:
        context["bestiary"] = viewer.campaign.bestiary.values_list("name", flat=True)
    return render(request, "combat/console.html", context)


def fight(request: Request, campaign_id: int) -> HttpResponse:
    campaign = seat(request, campaign_id).campaign
    return redirect(Encounter.running(campaign) or campaign)


def new(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    name = NAME.but(required=False, placeholder=f"The fight on day {campaign.day}")
    form = EntrantsForm(request, campaign, Character.objects.living(campaign), [name])

    def make() -> str:
        encounter = Encounter.prepare(campaign, form.values["name"], form.entrants, by=actor(request, viewer))
        return encounter.get_absolute_url()

    return form_view(request, form, make, viewer, title="New encounter", template="combat/entrants.html", new=True)


def join(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    inside = set(encounter.combatants.values_list("character_id", flat=True))
    form = EntrantsForm(
        request, viewer.campaign, [each for each in Character.objects.living(viewer.campaign) if each.pk not in inside]
    )

    def add() -> None:
        by = actor(request, viewer)
        with viewer.campaign.record(by):
            if not form.entrants:
                raise Refusal("Choose who joins.")
            encounter.join(form.entrants, by=by)

    return form_view(request, form, add, viewer, title="Add to the encounter", template="combat/entrants.html")


@require_POST
def bring_back(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = get_object_or_404(Encounter.everyone, campaign=viewer.campaign, pk=encounter_id, retired=True)
    by = actor(request, viewer)
    return form_view(request, Form(request), lambda: encounter.bring_back(by=by), viewer, title=encounter.name)


def spawn(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign, encounter = viewer.campaign, known_encounter(viewer, encounter_id)
    form = SpawnForm(request, campaign)

    def add() -> None:
        by = actor(request, viewer)
        with campaign.record(by):
            sheet, count, known = form.order()
            hp_dice = form.hp_dice(known)
            if form.values["keep"] and not known:
                Creature.keep(campaign, [(sheet, {"hp_dice": hp_dice.text if hp_dice else ""})], by=by)
            columns = {"hidden": form.values["hidden"]}
            if known:
                columns |= {"gm_note": known.gm_note, "secrets": known.secrets}
            encounter.spawn(sheet, count, columns, by=by, initiative=form.values["initiative"], hp_dice=hp_dice)

    return form_view(request, form, add, viewer, title="Add creatures", submit="Add")


def markdown(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    # It is for sharing, so it holds what everyone at the table knows.
    text = as_markdown(Member(campaign=viewer.campaign), encounter)
    return render(request, "combat/markdown.html", {"viewer": viewer, "title": "Copy as Markdown", "text": text})


def notes(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    return revision_view(request, NotesForm, encounter, encounter.write, viewer, title=encounter.name)


@require_POST
def run(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    names = ("start", "pause", "end", "discard", "reroll", "copy")
    form = Form(request, [_order(*names)])

    def obey() -> str | None:
        copy = getattr(encounter, form.values["do"])(by=actor(request, viewer))
        elsewhere = copy or (viewer.campaign if encounter.retired else None)
        return elsewhere.get_absolute_url() if elsewhere else None

    return form_view(request, form, obey, viewer, title=encounter.name)


@require_POST
def next_turn(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    form = Form(request, [SEEN])
    by = actor(request, viewer)
    return form_view(request, form, lambda: encounter.next_turn(by=by, **form.values), viewer, title="Next turn")


@require_POST
def initiative(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    form = Form(request, initiative_fields(load_fight(encounter, encounter.order())))
    by = actor(request, viewer)
    return form_view(request, form, lambda: encounter.roll_initiative(form.values, by=by), viewer, title="Initiative")


@require_POST
def place(request: Request, campaign_id: int, encounter_id: int, combatant_id: int) -> HttpResponse:
    """What the GM can do to one combatant's place in the order."""
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    by = actor(request, viewer)
    moves = {
        "delay": lambda: encounter.delay(combatant_id, by=by),
        "act": lambda: encounter.step_in(combatant_id, by=by),
        "up": lambda: encounter.move(combatant_id, earlier=True, by=by),
        "down": lambda: encounter.move(combatant_id, earlier=False, by=by),
        "turn": lambda: encounter.give_turn(combatant_id, by=by),
        "leave": lambda: encounter.leave(combatant_id, by=by),
    }
    form = Form(request, [_order(*moves)])
    return form_view(request, form, lambda: moves[form.values["do"]](), viewer, title=encounter.name)


@require_POST
def pass_round(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    by = actor(request, viewer)
    title = "Let a round pass"
    return form_view(request, Form(request), lambda: Encounter.pass_round(viewer.campaign, by=by), viewer, title=title)
