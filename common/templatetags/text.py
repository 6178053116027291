"""Template filters for members' text."""

from django import template

from common.text import plain_text, render_markdown

register = template.Library()
register.filter("markdown", render_markdown)
register.filter(plain_text)
