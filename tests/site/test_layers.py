"""Templates obey the same layers as imports, and leave the reading to views."""

import traceback
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection
from django.template import engines
from django.template.base import Lexer, TokenType, filter_re
from django.utils.text import smart_split

LAYERS = [*settings.OWN_APPS, "common"]
TEMPLATES = settings.ASSETS_DIR / "templates"


def owner(template_name):
    """The frames, components and allauth's pages serve every app, so they stand with `accounts`."""
    folder = template_name.partition("/")[0]
    return folder if folder in LAYERS else "accounts"


def libraries():
    engine = engines["django"].engine
    return [*engine.template_builtins, *engine.template_libraries.values()]


def packages_used(source):
    """Each app whose tag, filter or template the source names."""
    tags = {name: tag for each in libraries() for name, tag in each.tags.items()}
    filters = {name: found for each in libraries() for name, found in each.filters.items()}
    for token in Lexer(source).tokenize():
        if token.token_type in (TokenType.BLOCK, TokenType.VAR):
            first, *rest = smart_split(token.contents)
            called = [filters.get(m["filter_name"]) for m in filter_re.finditer(token.contents)]
            if token.token_type == TokenType.BLOCK:
                called.append(tags.get(first))
                if first in ("include", "extends") and rest[0][0] in "\"'":
                    yield owner(rest[0][1:-1])
            yield from (each.__module__.partition(".")[0] for each in called if each)


def upward_uses(name, source):
    above = LAYERS[: LAYERS.index(owner(name))]
    return sorted(set(packages_used(source)) & set(above))


def test_no_template_reaches_upward():
    sources = {str(p.relative_to(TEMPLATES)): p.read_text() for p in TEMPLATES.rglob("*.*")}
    assert len(sources) > 100
    found = {name: upward_uses(name, source) for name, source in sources.items()}
    assert {name: apps for name, apps in found.items() if apps} == {}


@pytest.mark.parametrize(
    ("planted", "app"),
    [
        ("{% poster film %}", "movies"),
        ("{% if 7|as_stars %}{% endif %}", "movies"),
        ("{{ rating|stars }}", "movies"),
        ('{% include "recommend/components/card.html" %}', "recommend"),
        ("{% extends 'clubs/nights/night.html' %}", "clubs"),
    ],
)
def test_a_planted_upward_use_is_found(planted, app):
    assert upward_uses("social/planted.html", planted) == [app]
    assert upward_uses("components/planted.html", planted) == [app]
    assert upward_uses("filmtrust/planted.html", planted) == []


def test_the_layers_are_those_of_the_import_check():
    layers = ", ".join(f'"{name}"' for name in LAYERS)
    assert f"layers = [{layers}]" in (Path(settings.ASSETS_DIR) / "pyproject.toml").read_text()


@pytest.mark.any_database
def test_no_template_runs_a_query(scene):
    offenders = set()

    def watch(execute, sql, *arguments):
        frames = [frame for frame, _ in traceback.walk_stack(None)]
        nodes = [f.f_locals["self"] for f in frames if f.f_code.co_name == "render_annotated"]
        if nodes and "/accounts/2fa/" not in address:  # Those views are allauth's.
            offenders.add(f"{nodes[0].origin.template_name}: {nodes[0].token.contents}")
        return execute(sql, *arguments)

    addresses = scene.addresses()
    for client in map(scene.client, (None, "alice", "ada")):
        with connection.execute_wrapper(watch):
            for _, address in addresses:
                client.get(address)
    assert offenders == set()
