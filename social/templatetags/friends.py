"""Template tags for the viewer's friendships."""

from django import template

from social.ties import tie_with, ties

register = template.Library()
register.simple_tag(ties)
register.simple_tag(tie_with)
