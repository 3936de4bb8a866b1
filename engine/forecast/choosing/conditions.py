"""What a condition is worth: the damage that it adds to or takes from each round, while it is likely to last."""

from math import inf

from engine.forecast.choosing.aiming import is_lulled
from engine.forecast.choosing.estimates import SLIGHT
from engine.forecast.choosing.fighter import Fighter
from engine.forecast.choosing.moves import Move, average
from engine.forecast.choosing.outlook import Outlook
from engine.forecast.choosing.profiles import Profile, chance_to_stay, shift
from engine.sheet.changes import Changes
from engine.sheet.lasting import Condition

_CONCENTRATION_HOLDS = 0.85


def worth_of_giving(outlook: Outlook, move: Move, bearer: Fighter, *, before_the_action: bool = False) -> float:
    attack, me = move.attack, outlook.me
    if me.profile.repertoire.rules.is_immune(bearer.sheet, attack.gives):
        return 0
    is_self = bearer.sheet is me.sheet
    at_once = is_self and (before_the_action or move.pays_off_at_once)
    acts_for, is_exposed_for = _turns(attack.lasts, is_self=is_self, at_once=at_once)
    rounds = outlook.rounds_of(bearer)
    acts_for = min(acts_for, max(rounds, 1) if at_once else rounds - (1 if is_self else 0.5))
    stays = chance_to_stay(move, me.profile, bearer.profile) * (_CONCENTRATION_HOLDS if attack.concentration else 1)
    own, others = _each_round(outlook, move.gives, attack.changes, bearer, bearer.profile)
    worth = own * _summed(acts_for, stays) + others * _summed(min(is_exposed_for, rounds - 0.5), stays)
    if attack.ends_when_hurt:
        worth = _until_hurt(outlook, bearer, worth)
    if worth or not me.profile.estimates.changes_of(move.gives, attack.changes):
        return worth
    if move.gives in bearer.profile.numbers.conditions:
        # It would only start afresh.
        return SLIGHT if move.is_free and attack.lasts else 0
    return SLIGHT if move.is_harmful else 0


def worth_of_going_on(outlook: Outlook, move: Move) -> float:
    """For a spell that strikes as it is cast: that of the strikes in its caster's later turns."""
    own, _ = _each_round(outlook, move.opens, None, outlook.me, outlook.me.profile)
    return own * _summed(outlook.rounds - 1, _CONCENTRATION_HOLDS if move.attack.concentration else 1)


def worth_of_concentration(outlook: Outlook) -> float:
    """Returns that of all that would end if they concentrated on something else."""
    me = outlook.me
    estimates, total = me.profile.estimates, 0.0
    if not estimates.concentrating(me.sheet):
        return 0
    for sheet in (*outlook.foes.sheets, *outlook.friends.sheets):
        for condition in sheet.conditions:
            if estimates.tied_to(condition) == me.sheet.key:
                total += max(_worth_of_keeping(outlook, condition, outlook.look_at(sheet)), SLIGHT)
        for effect in sheet.effects:
            if estimates.tied_to(effect) == me.sheet.key:
                amount = average(effect.formula) or effect.amount
                total += amount * _summed(min(effect.turns or inf, outlook.rounds), _CONCENTRATION_HOLDS)
    return total


def _worth_of_keeping(outlook: Outlook, condition: Condition, bearer: Fighter) -> float:
    me, name = outlook.me, condition.name.casefold()
    without = bearer.profile.without(name)
    move = me.profile.repertoire.by_name.get(condition.given_by)
    stays = _CONCENTRATION_HOLDS * (chance_to_stay(move, me.profile, without) if move else 1)
    rounds = outlook.rounds_of(bearer)
    turns = min(1 if condition.until else condition.turns or inf, max(rounds, 1) if bearer is me else rounds - 0.5)
    worth = sum(_each_round(outlook, name, condition.changes, bearer, without)) * _summed(turns, stays)
    return _until_hurt(outlook, bearer, worth) if condition.damage_ends_it else worth


def _each_round(
    outlook: Outlook, name: str, changes: Changes | None, bearer: Fighter, without: Profile
) -> tuple[float, float]:
    """Returns its worth in the bearer's own turn, and in the turns of those who attack them."""
    is_a_friend = bearer.sheet.of_the_party == outlook.me.sheet.of_the_party
    side, other = (outlook.friends, outlook.foes) if is_a_friend else (outlook.foes, outlook.friends)
    dealt, taken = shift(name, changes, without, other.profiles, len(side.profiles))
    taken *= other.scale * side.share_of(bearer)
    return (dealt, -taken * outlook.rate) if is_a_friend else (-dealt * outlook.rate, taken)


def _turns(lasts: str, *, is_self: bool, at_once: bool) -> tuple[float, float]:
    """Returns for how many of its bearer's turns it lasts, and for how many rounds of the others'."""
    if not lasts or lasts.isdecimal():
        return (int(lasts), int(lasts)) if lasts else (inf, inf)
    if is_self:
        return at_once + lasts.endswith("end"), 1
    return lasts != "start", 1 if lasts.startswith("my") else 0.5


def _summed(turns: float, stays: float) -> float:
    """Returns how many of so many turns it sees, if it outlasts each with this chance."""
    turns = max(turns, 0)
    return turns if stays == 1 else float((1 - stays**turns) / (1 - stays))


def _until_hurt(outlook: Outlook, bearer: Fighter, worth: float) -> float:
    """It lasts only while there are others to attack."""
    is_a_friend = bearer.sheet.of_the_party == outlook.me.sheet.of_the_party
    side = outlook.friends if is_a_friend else outlook.foes
    others = sum(each.sheet is not bearer.sheet and not is_lulled(each.sheet) for each in side.fighters)
    return worth * others / (others + 1)
