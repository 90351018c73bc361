import array
import re
import wave
from typing import get_args

import pygame
import pytest

import catalogue
import make_sounds
from minewise.base.resources import ASSETS
from minewise.ui.sound import Mixer, Sound, sound_file


def test_every_text_is_translated():
    assert len(catalogue.source_texts()) > 500
    assert list(catalogue.faults("es")) == []


def test_every_sprite_draws_something_and_uses_only_what_sdl_can_draw():
    paths = list((ASSETS / "sprites").rglob("*.svg"))
    assert len(paths) > 50
    for path in paths:
        assert not re.search(r"<(text|use|filter|clipPath|mask)\b", path.read_text()), path.name
        assert pygame.image.load_sized_svg(path, (64, 64)).get_bounding_rect().w > 8, path.name


def test_the_sounds_are_those_that_the_script_makes(tmp_path):
    def samples(path):
        with wave.open(str(path)) as file:
            return array.array("h", file.readframes(file.getnframes()))

    make_sounds.main(tmp_path)
    assert {path.stem for path in tmp_path.iterdir()} == set(get_args(Sound))
    for name in get_args(Sound):
        pairs = zip(samples(sound_file(name)), samples(tmp_path / f"{name}.wav"), strict=True)
        assert max(abs(shipped - made) for shipped, made in pairs) <= 1


@pytest.mark.parametrize("driver, heard", [("dummy", True), ("no-such-device", False)])
def test_with_no_sound_device_the_game_goes_on(monkeypatch, driver, heard):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    pygame.mixer.quit()
    Mixer().play(sound_file("best"), 0.5)
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == heard
    pygame.mixer.quit()
