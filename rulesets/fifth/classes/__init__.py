"""The twelve classes of the SRD, each with its one subclass, as an ordinary adventurer has them."""

from rulesets.fifth.classes.features import Features, features
from rulesets.fifth.classes.table import CLASSES

__all__ = ["CLASSES", "Features", "features"]
