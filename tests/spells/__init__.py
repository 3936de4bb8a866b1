"""Attacks that do more than deal damage or heal."""

from tests.play import Play


def caster(*attacks, **values):
    return {"max_hp": 50, "attacks": list(attacks), **values}


def fifth(*attacks, ash=None, bo=None, cy=None, ruleset="5e-2024"):
    """Ash has the attacks. Bo and Cy are enemies, with 50 HP and AC 10."""
    foe = {"role": "npc", "max_hp": 50}
    return Play(ruleset, Ash=caster(*attacks, **(ash or {})), Bo=foe | (bo or {}), Cy=foe | (cy or {}))


def started(play):
    return play.do("start", initiative={name: -key for name, key in play.ids.items()})


def cairn(*attacks, ash=None, bo=None):
    foe = caster("Club, d6", "Sting, 1, after Club, drains DEX", role="npc")
    return Play("cairn", Ash=caster(*attacks, **(ash or {})), Bo=foe | (bo or {}), Cy=foe)
