"""OSR+, under each of its two wound systems."""

from dataclasses import replace
from pathlib import Path

from engine.campaign_rules import CampaignRules
from engine.common_fields import ALLY, CURRENT_HP, DEFENSE, LEFT_OUT, MAX_HP, NAME, ROLE, status_field
from engine.counters.lines import COUNTERS
from engine.display import Display
from engine.fields import Field, switch
from engine.fight.rules import TurnRules
from engine.limits import LARGEST_IN_PLAY
from engine.rest.rules import TimeRules
from engine.ruleset import Ruleset, SceneRules
from engine.sheet.advancement import Advancement
from engine.sheet.rules import RosterRules, SheetRules
from engine.sheet.scars import SCARS
from engine.sheet.sheet import Status
from engine.text.words import counted, signed
from rulesets.osr import actions, amend, describing, display
from rulesets.osr.bestiary import BESTIARY
from rulesets.osr.health import door, rest
from rulesets.osr.ready_made import READY_MADE
from rulesets.osr.rolls import odds
from rulesets.osr.rolls.attacks import ATTACK_RULES, ATTACKS
from rulesets.osr.rolls.checks import CHECKS
from rulesets.osr.rolls.die import TAG_PENALTY
from rulesets.osr.rolls.initiative import D6_BY_SIDE
from rulesets.osr.sheet import ATTRIBUTES, OsrSheet, create
from rulesets.osr.tactics import TACTICS
from rulesets.standard import GENRES, SCAR_TABLE

_SETTINGS = (
    switch("scars", "Scars", help="Every fall to death's door owes a roll on the scar table, and leaves a mark."),
    switch(
        "stable_rest_only",
        "Only rest wakes the stable",
        help="Healing is refused on a stable character, so that time or Revive must wake them.",
    ),
    switch(
        "reroll_initiative",
        "Roll initiative each round",
        help="Each new round asks for the initiative dice, typed or the app's, before its first turn.",
    ),
)
_FLAT = switch(
    "flat_wound_check",
    "Flat wound check",
    help="A wound check is against 7 and not 7 + wounds, so that each wound counts once instead of twice.",
)

_SCORES = tuple(Field(name, name.capitalize(), required=True, high=999) for name in ATTRIBUTES)
_DEFENSE = DEFENSE.but(help="A bonus to their d6")
_MAX_HP = MAX_HP.but(help="Mighty + 1 unless typed")
_MAX_AP = Field(
    "max_ap", "Armor points (AP)", default=0, headings=("AP", "Armor", "Armour", "Armor points", "Armour points")
)
_FATE = Field("fate", "Fate points", headings=("Fate", "FP"))
_MAX_FATE = Field("max_fate", "Fate refreshes to", default=0, more=True)
_DETAILS = (
    Field("armor_soak", "Armor soak", default=0, headings=("Armor soak", "Armour soak"), more=True),
    Field("armor_mighty", "Mighty for the armor", default=0, headings=("Armor Mighty", "Armour Mighty"), more=True),
    Field("soak", "Natural soak", default=0, headings=("Soak",), more=True),
    Field("initiative_bonus", "Initiative bonus", default=0, low=-99, high=99, help="2 for Perception", more=True),
)
_CORRECTIONS = (
    Field("hp", "HP", required=True),
    Field("ap", "AP", default=0),
    Field("wounds", "Wounds", default=0),
    status_field(*Status),
    _FATE.but(default=0),
    _DEFENSE,
    Field("countdown", "Countdown", low=1, only_with=("status", "dying")),
    switch("beyond_saving", "Beyond saving", only_with=("status", "dying")),
    *(field.but(more=True) for field in (NAME, ROLE, *_SCORES)),
    *(Field(f"{name}_lost", f"{name.capitalize()} drained", default=0, more=True) for name in ATTRIBUTES),
    _MAX_HP.but(more=True),
    _MAX_AP.but(label="Maximum AP", more=True),
    _MAX_FATE,
    Field("subdual_wounds", "Subdual wounds", default=0, more=True),
    Field("subdual_hp", "HP lost to subdual", default=0, more=True),
    *_DETAILS,
    ALLY,
    Field("wound_nights", "Nights toward wounds", default=0, more=True),
    Field("hp_nights", "Nights toward HP", default=0, more=True),
)
_ROSTER_FIELDS = (
    CURRENT_HP,
    Field("wounds", "Wounds", high=LARGEST_IN_PLAY),
    _MAX_FATE,
    status_field(*Status).but(required=False),
)

OSR_MIGHTY = Ruleset(
    id="osr-mighty",
    label="OSR+, wounds against Mighty",
    game="OSR+",
    blurb="At 0 HP each point of damage is a wound, and Mighty's worth of them is death's door.",
    folder=Path(__file__).parent,
    sheet=OsrSheet,
    campaigns=CampaignRules(
        settings=_SETTINGS,
        first_settings=(
            SCARS,
            switch("reroll_initiative", "Roll initiative each round", help="As the game does it.").but(default=True),
        ),
        genres=GENRES,
        rates=rest.RATES,
        charted_harms={counted(count, "wound"): {"wounds": count, "hp": 6} for count in (1, 3, 6)},
        charted_for="for a hero at 0 of 6 HP",
        scar_table=SCAR_TABLE,
        weakness=signed(-TAG_PENALTY),
    ),
    sheets=SheetRules(
        character_fields=(
            NAME,
            ROLE,
            *_SCORES,
            _MAX_HP,
            _MAX_AP,
            _DEFENSE,
            _FATE.but(more=True),
            *_DETAILS,
            ALLY,
            ATTACKS,
            COUNTERS,
            LEFT_OUT,
        ),
        spawn_fields=("defense",),
        create=create,
        correction_fields=_CORRECTIONS,
        amend=lambda sheet, context, changes: amend.amend(sheet, changes),
        advancement=Advancement(raised=ATTRIBUTES, worked_out=("max_hp",), follow=amend.after_a_level),
    ),
    ready_made=READY_MADE,
    roster=RosterRules(fields=_ROSTER_FIELDS, pairs={"HP/AP": ("max_hp", "max_ap")}, already_hurt=amend.amend),
    bestiary=BESTIARY,
    actions=actions.ACTIONS,
    attack_rules=ATTACK_RULES,
    checks=CHECKS,
    tactics=TACTICS,
    turns=TurnRules(
        initiative=D6_BY_SIDE,
        enter_fight=lambda sheet: sheet.but(graze_due=False, kept_defense=None),
        start_turn=actions.start_turn,
        end_round=door.end_round,
    ),
    time=TimeRules(
        wait=rest.wait, rests=(rest.NIGHTS_OF_REST,), mendable=rest.mendable, time_to_recover=odds.time_to_recover
    ),
    display=Display(
        status_words={status: status.value for status in Status} | {Status.DYING: "on death's door"},
        offers=display.offers,
        summary=display.summary,
        describe=describing.describe,
        armor_points=lambda sheet: sheet.ap,
        # Of someone who is past help, the page says that already.
        cannot_help=lambda helper, sheet: "" if door.past_help(sheet) else door.cannot_help(helper, sheet),
    ),
    scenes=SceneRules(reported=display.REPORTED, report=display.report),
)

OSR_TRACK = replace(
    OSR_MIGHTY,
    id="osr-track",
    label="OSR+, three-wound track",
    blurb="At 0 HP each hit is a wound and a check. A failure, or a fourth hit, is death's door.",
    campaigns=replace(OSR_MIGHTY.campaigns, settings=(*_SETTINGS, _FLAT)),
)
