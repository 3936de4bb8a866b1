"""import-linter holds imports to the floors. This holds the relations between models to them."""

import ast
import re
from pathlib import Path

from django.apps import apps

ROOT = Path(__file__).parents[2]
FLOORS = ["web", "accounts", "campaign", "characters", "combat", "table"]


def relations_from_above(floor):
    """The names by which a model on a higher floor can be reached from one on this floor or below."""
    higher = FLOORS[FLOORS.index(floor) + 1 :]
    for model in apps.get_models():
        if model._meta.app_label in FLOORS and model._meta.app_label not in higher:
            for relation in model._meta.related_objects:
                if relation.related_model._meta.app_label in higher:
                    yield from (relation.get_accessor_name(), relation.field.related_query_name())


def names_used(source):
    """Attributes, and the parts of a lookup such as `combatants__encounter__state`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.keyword) and node.arg:
            yield from node.arg.split("__")
        elif isinstance(node, ast.Constant) and re.fullmatch(r"\w+__\w+", str(node.value)):
            yield from node.value.split("__")


def test_no_app_reaches_a_higher_one_through_a_reverse_relation():
    assert {"combatants", "encounters"} <= set(relations_from_above("characters"))
    assert "combatants" in names_used("filter(combatants__retired=False)")
    for floor in FLOORS:
        forbidden = set(relations_from_above(floor))
        for file in (ROOT / floor).rglob("*.py"):
            assert not forbidden & set(names_used(file.read_text())), file
