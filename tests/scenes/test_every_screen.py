"""No word is split or cut, nothing overlaps, and every control can be reached."""

import pygame
import pytest

import screens
from layout_check import faults_in
from minewise.scenes.shared.routes import Route
from minewise.ui.widgets import Button, Centred, Column, Sized, Space, Text


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_screen_is_whole_at_every_size(tmp_path, language):
    found = screens.walk(tmp_path, language)
    assert not found.faults, "\n".join(f"{fault}: {places[0]}" for fault, places in found.faults.items())
    assert found.routes == {route.__name__.removesuffix("Route").lower() for route in Route.__subclasses__()}


def button(key):
    return Button("Press", print, key=key)


@pytest.mark.parametrize(
    "root, fault",
    [
        (lambda: Centred(Text("Patterns"), width=12), "'Patterns' is split"),
        (lambda: Centred(Text("Patterns"), width=32), "too small to read"),
        (lambda: Column(Sized(Text("Many words " * 20), height=20)), "does not fit"),
        (lambda: Column(Space(630), button("low")), "'low' is cut off"),
        (lambda: Column(Sized(Column(button("a"), button("b")), height=48), button("c")), "'b' overlaps 'c'"),
        (lambda: Column(Sized(button("thin"), height=30)), "'thin' cannot be pressed"),
    ],
)
def test_each_kind_of_fault_is_noticed(launch, root, fault):
    game, window = launch((360, 640)), pygame.Rect(0, 0, 360, 640)
    game.scene.form.fill(root(), game.services.look, window)
    assert fault in " ".join(faults_in(game.scene.form, window))
