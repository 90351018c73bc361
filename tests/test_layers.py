"""Imports go one way."""

import ast
import dataclasses
from functools import cache
from importlib import import_module
from inspect import signature
from pathlib import Path

import pytest

import minewise
from minewise.scenes.shared.routes import Route

PACKAGE = Path(minewise.__file__).parent
LAYERS = [
    "base",
    "skills",
    "engine",
    "solver",
    "session",
    "coach",
    "storage",
    "career",
    "screenshot",
    "ui",
    "scenes",
]
FLOORS = ["outline", "events", "judge", "puzzles", "analysis", "learner", "lessons", "modes", "next"]
DRAWING = {"screenshot", "ui", "scenes", "app", "dispatcher", "stack", "painter", "web", "commands"}
FILES = sorted(PACKAGE.rglob("*.py"))
ROUTES = Route.__subclasses__()


def scene_name(route):
    return route.__name__.removesuffix("Route").lower()


def parts(path):
    return path.relative_to(PACKAGE).with_suffix("").parts


@cache
def imports(path):
    return list(imports_in(path))


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from ((*node.module.split("."), alias.name) for alias in node.names)


def rank(layer):
    return LAYERS.index(layer) if layer in LAYERS else len(LAYERS)


def offenders(breaks):
    return [(parts(path), name) for path in FILES for name in imports(path) if breaks(parts(path), name)]


def test_each_layer_imports_only_those_above_it():
    assert len(FILES) > 100
    assert offenders(lambda own, name: name[0] == "minewise" and rank(name[1]) > rank(own[0])) == []


def test_each_floor_of_the_coach_imports_only_those_above_it():
    assert {parts(path)[1] for path in FILES if parts(path)[0] == "coach"} == {*FLOORS, "__init__"}

    def reaches_down(own, name):
        inside = own[0] == "coach" and name[:2] == ("minewise", "coach")
        return inside and FLOORS.index(name[2]) > FLOORS.index(own[1])

    assert reaches_down(("coach", "judge", "moves"), ("minewise", "coach", "learner", "model"))
    assert offenders(reaches_down) == []


def test_storage_only_stores():
    assert offenders(lambda own, name: own[0] == "storage" and name[:2] == ("minewise", "coach")) == []


def test_only_the_drawing_layers_import_pygame_and_one_package_wraps_pygame_gui():
    assert offenders(lambda own, name: name[0] == "pygame" and own[0] not in DRAWING) == []
    users = {own[:2] for own, _ in offenders(lambda own, name: name[0] == "pygame_gui")}
    assert users == {("ui", "gui")}


def test_scenes_do_not_import_each_other():
    def reaches_across(own, name):
        return own[0] == "scenes" and name[:2] == ("minewise", "scenes") and name[2] not in ("shared", own[1])

    assert offenders(reaches_across) == []


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.__name__)
def test_a_route_holds_just_the_arguments_of_its_scene(route):
    name = scene_name(route)
    scene = getattr(import_module(f"minewise.scenes.{name}"), f"{name.title()}Scene")
    fields = [field.name for field in dataclasses.fields(route)] if dataclasses.is_dataclass(route) else []
    assert list(signature(scene).parameters) == ["services", *["store"] * route.needs_store, *fields]


def test_only_scenes_that_are_handed_the_store_import_any_of_it():
    handed = {scene_name(route) for route in ROUTES if route.needs_store}
    assert handed.isdisjoint({"practice", "lesson", "review", "rush"})

    def reaches_store(own, name):
        guarded = name[1:2] == ("storage",) and name[2] in ("store", "saves", "records", "transfer")
        guarded &= name[-1] not in (
            "Archive",
            "GameRecord",
            "looks_like_export",
            "looks_like_data",
        )  # Reading only.
        return own[0] == "scenes" and own[1] not in handed and guarded

    assert reaches_store(("scenes", "practice"), ("minewise", "storage", "records", "Records"))
    assert offenders(reaches_store) == []


def test_only_the_web_server_and_the_desktops_speech_and_flush_have_threads():
    users = offenders(lambda own, name: name[0] in ("threading", "multiprocessing", "concurrent"))
    assert {own for own, _ in users} == {("web", "server"), ("ui", "speech"), ("app",)}
