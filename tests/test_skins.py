"""Every folder of assets/skins is a whole, readable skin."""

import colorsys
import re
from pathlib import Path

import pygame
import pytest

import minewise
from minewise.base.i18n import LANGUAGES
from minewise.base.resources import ASSETS, DEFAULT_SKIN, SKINS
from minewise.ui.board.tiles import Tiles
from minewise.ui.theme import load_skin, skin_names

every_skin = pytest.mark.parametrize("skin", [*map(load_skin, skin_names())], ids=skin_names())
# In degrees. Red and maroon lie either side of zero.
HUES = {1: (205, 235), 2: (120, 145), 3: (-5, 10), 4: (260, 285), 5: (-20, 0), 6: (175, 190)}


def luminance(colour):
    red, green, blue, _ = (
        ((part / 255 + 0.055) / 1.055) ** 2.4 if part > 10 else part / 3294.6 for part in pygame.Color(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_skins_on_offer():
    assert skin_names() == ["arcade", "classic", "calm", "light", "high-contrast"]
    assert luminance(load_skin("calm").open_square) < 0.05


@every_skin
def test_numbers_keep_their_hues(skin):
    colours = {n: pygame.Color(colour).normalize()[:3] for n, colour in enumerate(skin.numbers, 1)}
    for number, (low, high) in HUES.items():
        hue = colorsys.rgb_to_hsv(*colours[number])[0] * 360
        assert low <= (hue - 360 if hue > 320 else hue) <= high, number
    assert all(max(colours[number]) - min(colours[number]) < 0.07 for number in (7, 8))
    assert luminance(skin.numbers[4]) < 0.75 * luminance(skin.numbers[2]), "maroon is darker than red"
    assert contrast(skin.numbers[6], skin.numbers[7]) > 2


@every_skin
def test_numbers_as_drawn_stand_out_from_their_square(launch, skin):
    launch()
    tiles = Tiles(skin, 32)
    for number, colour in enumerate(skin.numbers, 1):
        tile = tiles[ord(str(number))]
        assert pygame.mask.from_threshold(tile, colour, (6, 6, 6)).count() > 15
        assert contrast(colour, tile.get_at((2, 2))) >= 4.5, number
    cover, opened = (pygame.transform.average_color(tiles[cell])[:3] for cell in b".0")
    assert contrast(cover, opened) > 1.4


@every_skin
def test_all_text_stands_out_from_its_ground(skin):
    for ink in ("text", "muted", "accent", "good", "bad", "info"):
        for ground in (skin.background, skin.background_low, skin.panel):
            assert contrast(skin.ink(ink), ground) >= 4.5, ink
    pairs = [(key.label, key.face) for key in skin.keys.values()] + [(skin.ruler, skin.well)]
    pairs += [(glow, skin.shade) for glow in (skin.counter, skin.counter_ready, skin.highlight, *skin.tones)]
    pairs += [(skin.light, risk) for risk in (skin.low_risk, skin.high_risk)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@every_skin
def test_a_skin_is_named_in_each_language_and_holds_only_sprites_that_are_used(skin):
    assert set(skin.titles) == set(LANGUAGES)
    for path in (SKINS / skin.name).rglob("*.svg"):
        name = path.relative_to(SKINS / skin.name)
        assert (SKINS / DEFAULT_SKIN / name).exists() or (ASSETS / "sprites" / name).exists()
    assert all(
        re.fullmatch("#[0-9A-F]{6}", colour) for colour in (*skin.numbers, *skin.tones, *skin.confetti)
    )


def test_no_colour_is_written_in_the_source():
    sources = Path(minewise.__file__).parent.rglob("*.py")
    assert [
        path for path in sources if re.search(r'"#[0-9A-Fa-f]{6}', path.read_text(encoding="utf-8"))
    ] == []
