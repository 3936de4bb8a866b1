"""What every page's header needs to know about the viewer's seat."""

from django import template

from table.seats.own_heroes import own_hero

register = template.Library()
register.simple_tag(own_hero)
