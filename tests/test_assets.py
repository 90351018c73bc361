import array
import gettext
import re
import wave
from typing import get_args

import pygame
import pytest
from babel.messages import Catalog

import catalogue
import make_sounds
from minewise.base import i18n
from minewise.base.resources import ASSETS
from minewise.ui.sound import Mixer, Sound, sound_file


@pytest.mark.parametrize("language", catalogue.TRANSLATED)
def test_every_text_is_translated_and_compiled(language):
    template, translated = catalogue.extract(), catalogue.load(language)
    assert len(template) > 500
    assert list(catalogue.faults(template, translated)) == []
    with catalogue.po_path(language).with_suffix(".mo").open("rb") as file:
        shipped = gettext.GNUTranslations(file)
    for message in filter(lambda message: message.id, translated):
        if message.pluralizable:
            assert (shipped.ngettext(*message.id, 1), shipped.ngettext(*message.id, 2)) == (
                message.string[0],
                message.string[-1],
            )
        else:
            assert shipped.gettext(message.id) == message.string


def test_the_catalogue_check_names_each_kind_of_fault():
    template, translated = Catalog(), Catalog(locale="es")
    for text in ("Missing", "Hello {name}"):
        template.add(text, locations=[("a.py", 1)])
    translated.add("Hello {name}", "Hola {nombre}")
    translated.add("Gone", "Ido")
    assert list(catalogue.faults(template, translated)) == [
        "a.py: not translated: 'Missing'",
        "a.py: has a placeholder that the English lacks: 'Hello {name}'",
        "left over: 'Gone'",
    ]


def test_plurals_follow_the_rule_of_the_language(tmp_path, monkeypatch):
    polish = Catalog(locale="pl")
    polish.add(("{n} mine", "{n} mines"), ("{n} mina", "{n} miny", "{n} min"))
    catalogue.save(polish, tmp_path / "locale/pl/LC_MESSAGES/minewise.po")
    monkeypatch.setattr(i18n, "ASSETS", tmp_path)
    i18n.set_language("pl")
    said = [i18n.tr_n("{n} mine", "{n} mines", n) for n in (1, 3, 5, 22)]
    assert said == ["1 mina", "3 miny", "5 min", "22 miny"]


def test_every_sprite_draws_something_and_uses_only_what_sdl_can_draw():
    paths = list(ASSETS.rglob("*.svg"))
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
