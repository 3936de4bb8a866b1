"""A campaign that has one of everything, with a marker in every secret, and every address that leads into it."""

import re

from django.urls import URLResolver, get_resolver, reverse

from campaign.links import standing_link
from campaign.models import Claim
from characters.models import Creature, Rolls
from combat.models import Adventure, Stage
from engine.counters.counter import Counter
from tests.casts import KORG, NAYAIR
from tests.factories import CharacterFactory, CreatureFactory, EncounterFactory, UserFactory
from tests.game import Game

# Words, and numbers that nothing else on a page comes to.
SECRET = re.compile(
    r"(?i)secret-?\w+|illus[oi]\w+|(?<![\w.#/-])(7919|7907|7883|7877|613|617|619|631|641|643|647)(?![\w.%])"
)

JOINING = """join-table pick-hero begin-hero make-hero ask-for-seat ask-for-unlisted-seat wait-for-seat stop-waiting
    bring-pdf join-with-pdf"""

# The least that each address asks of its visitor.
NEEDS = {
    "nothing": "sign-in sign-out set-password welcome health",
    "a link": f"invitation {JOINING} screen screen-portrait",
    "an account": "home account outcome",
    "a host": "new-campaign import-campaign sample",
    "the owner": "invite-host",
    "a seat": """campaign rules chronicle memorial console fight markdown sheet undo redo roll-dice portrait
        recap-markdown stabilize""",
    "the hero": """attack hit act preview notes scar epitaph end-turn initiative-die fill-in
        facts count counter write-attack write-attacks level-up set-portrait roll-dice-as newer-pdf store-newer-pdf""",
    "the GM": """players invite-gm replace-link relink remove-seat claim invite hand-over write rewrite
        new-character menu correct edit gm-note hide ally remove-scar retire bring-back to-bestiary rest wait
        bestiary new-creature creature remove-creature roster import-roster store-roster import-pdfs store-pdfs
        creature-names add-starters import-book store-book copy-creature
        copy-bestiary read-again read-creature-again creature-stat-block add-to-encounter
        new-encounter run next-turn initiative join spawn encounter-notes encounter-back place pass-round
        forecast forecast-figures forecast-watch forecast-choose forecast-change
        typical-party typical-party-joins attack-odds stat-block ask-check settle-check settle-held
        adventures new-adventure adventure adventure-notes adventure-party copy-adventure delete-adventure
        adventure-back add-fight add-encounter add-rest add-wait stage edit-stage stage-creatures
        adventure-figures adventure-watch adventure-choose adventure-change genre-figures
        give-numbers delete-character evening-title recap previously
        keeping archive log-csv retire-campaign delete-campaign""",
}
NEEDS = {name: need for need, names in NEEDS.items() for name in names.split()}


def routes(patterns=None, arguments=()):
    """The name of every address outside the admin, with the names of its arguments."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        own = (*arguments, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            yield from () if pattern.namespace == "admin" else routes(pattern.url_patterns, own)
        elif not str(pattern.pattern).startswith("admin/"):
            yield pattern.name, own


class World(Game):
    def __init__(self, ruleset="osr-mighty"):
        ogre = {"role": "villain", "mighty": 613, "deft": 617, "smart": 619, "max_hp": 7919, "defense": 631}
        ogre["attacks"], korg = ["SecretClub +643, 1, recharge 6"], KORG | {"attacks": ["Axe +1, 1"]}
        cast = {"Korg": korg, "Nayair": NAYAIR, "Pell": NAYAIR, "Ogre": ogre | {"max_ap": 641, "initiative_bonus": 3}}
        hidden = {"SecretViper": NAYAIR | {"role": "villain", "hidden": True}, "SecretHero": NAYAIR | {"hidden": True}}
        super().__init__(ruleset, {"scars": True}, **cast, **hidden, SecretLater=NAYAIR | {"role": "npc"})
        campaign, by = self.campaign, self.gm
        unmet = CharacterFactory(campaign=campaign, name="SecretStranger", role="villain", values=NAYAIR)
        unmet.perform("condition", {"name": "SecretCurse"}, by=by)
        unmet.perform("scar", {"place": "SecretMark"}, by=by)
        for name in ("Korg", "Ogre"):
            self.character(name).save_text(gm_note="SecretNote", secrets="SecretPlans")
            self.character(name).save_text(secret_facts="SecretFact: SecretTwist")
            self.character(name).write_counter(Counter(name="SecretDebt", value=3, secret=True), by=by)
            self.character(name).count("SecretDebt", -1, secret=True, by=by)
        self.character("Ogre").save_text(notes="SecretBackstory", facts="SecretClass: SecretGiant")
        self.character("Ogre").write_counter(Counter(name="SecretRage", value=3), by=by)
        for name in ("Korg", "SecretHero", "SecretViper"):
            self.character(name).portraits.set(b"Korg's face" if name == "Korg" else b"SecretFace")
        Rolls(by.campaign).roll_dice("d6", "SecretOmen", secret=True, by=by)
        campaign.note({"kind": "note", "text": "SecretLine", "secret": True}, by=by)
        note = campaign.entries.latest("pk")
        beast = CreatureFactory(campaign=campaign, name="SecretBeast", values={"max_hp": 7883}).sheet
        prepared = EncounterFactory(
            campaign=campaign, name="SecretAmbush", entrants={self.ids["Korg"]: 1, self.ids["Ogre"]: None}
        )
        prepared.cast.spawn(beast, 2, {}, by=by)
        prepared.chapter.creatures.first().correct({"status": "dead"}, by=by)
        prepared.start(by=by)
        self.do("undo")

        self.discarded = prepared.copy(by=by)
        self.discarded.save_text(name=self.discarded.name, notes="SecretDraft")
        self.discarded.discard(by=by)

        self.adventure = Adventure.create(campaign, "SecretQuest", [self.ids["Korg"]], by=by)
        self.adventure.save_text(name="SecretQuest", notes="SecretEnding")
        self.abandoned = Adventure.create(campaign, "SecretDetour", [], by=by)
        self.abandoned.save_text(name="SecretDetour", notes="SecretIdea")
        self.abandoned.delete_with_its_fights(by=by)

        everyone = dict.fromkeys(self.ids, 1) | {"Ogre": 643}
        ended = self.do("start", initiative=everyone).hit("Ogre", 647, 6).fight
        Stage.objects.create(adventure=self.adventure, encounter=ended)
        self.hit("SecretHero", 3, 2).hit("Pell", 3, 2, 1, 1, 1, type="illusory", illusion="SecretWolf")
        self.correct("SecretHero", status="dead").correct("Pell", status="dying").correct("Pell", status="dead")
        self.adventure.add_fight("SecretLair", by=by).cast.spawn(beast, 1, {}, by=by)
        self.adventure.add_rest("rest", 613, by=by)
        self.do("end").do("start", initiative=everyone | {"SecretViper": 7877}).fight.save_text(
            name="A test", notes="SecretTactics"
        )
        self.do("attack", "Nayair", by="Ogre", roll=2, against={"Nayair": 1}, **{"with": "SecretClub"})
        self.character("SecretLater").hide(True, by=by)
        self.do("effect", "Ogre", name="SecretRegeneration", heal=7907, turns=613).do("scar", "Korg", place="Face")
        self.hit("Korg", 10, 6, type="illusory", illusion="SecretWolf").correct("Korg", status="dying")
        for helper in ("Ogre", "SecretViper"):
            self.do("stabilize", "Korg", by=helper, attribute="smart", roll=1, fumble=True, critical="none")
        self.do("ask_check", ["Nayair"], score="deft", against=9, damage="7883", cause="SecretTrap")
        self.seat("Korg").claim(UserFactory(guest=True), "Sam")

        self.tokens = {
            "invitation": self.seat("Nayair").invite(),
            **dict.fromkeys(JOINING.split(), standing_link(campaign, "join")),
            "screen": standing_link(campaign, "screen"),
            "screen-portrait": standing_link(campaign, "screen"),
        }
        # The first of each is one that Korg's player may know of.
        self.arguments = {
            "campaign_id": [campaign.pk],
            "character_id": [*self.ids.values(), unmet.pk, prepared.chapter.creatures.last().pk],
            "encounter_id": [self.fight.pk, ended.pk, prepared.pk],
            "adventure_id": [self.adventure.pk],
            "stage_id": [stage.pk for stage in self.adventure.stages.all()],
            "combatant_id": [self.place("Korg")],
            "scar_id": [self.character("Korg").scar_list[0].pk],
            "creature_id": [Creature.objects.get(campaign=campaign).pk],
            "member_id": [self.seat("Nayair").pk],
            "claim_id": [Claim.objects.get(seat__campaign=campaign).pk],
            "evening_id": [campaign.evenings.get().pk],
            "entry_id": [note.pk],
            "uidb64": ["MQ"],
        }

    def addresses(self, name, arguments):
        """The plainest first, then one for each other thing that it can name."""
        values = self.arguments | {"token": [self.tokens.get(name, "/guess/").split("/")[-2]]}
        plain = {each: values[each][0] for each in arguments}
        others = (plain | {each: value} for each in arguments for value in values[each][1:])
        found = [reverse(name, kwargs=kwargs) for kwargs in (plain, *others)]
        if name == "encounter-back":
            return [reverse(name, kwargs=plain | {"encounter_id": self.discarded.pk}), *found]
        if name == "adventure-back":
            return [reverse(name, kwargs=plain | {"adventure_id": self.abandoned.pk}), *found]
        if name == "edit-stage":
            return found[::-1]
        if name in ("attack", "attack-odds"):
            attacks = {"Korg": "Axe", "Ogre": "SecretClub"}
            return [f"{found[0]}?by={self.ids[by]}&with={each}&who={self.ids['Ogre']}" for by, each in attacks.items()]
        if name in ("hit", "stabilize"):
            return [f"{found[0]}?amount=1&who={who}" for who in values["character_id"]]
        if name in ("act", "preview"):
            return [f"{found[0]}?do=damage&amount=1&who={who}" for who in values["character_id"]]
        return found
