"""Settings as people really type and save them."""

import codecs
from dataclasses import replace

import pytest

from minewise.storage.settings import Settings
from minewise.storage.store import Store

CLEAN = 'format = 1\ntheme = "high-contrast"\nvolume = 30\nmarks = true\n\n[keys]\nflag = "g"\n'
MEANT = replace(
    Settings(), theme="high-contrast", volume=30, marks=True, keys=Settings().keys | {"flag": "g"}
)


def load(home, data):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_bytes(data)
    store = Store(home)
    return store.settings.load(), " ".join(store.disk.notices)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        ("# Año\n" + CLEAN).encode("cp1252"),
        ("\n\n" + CLEAN.replace("\n", "  \n\n\t").replace(" = ", "\t=\t")).encode(),
        b'Theme = "High Contrast"\nVOLUME = "30%"\nMarks = "On"\n[Keys]\nFlag = "G"',
        b"Theme = High Contrast\nvolume = 30%\nmarks = True\n[keys]\nflag = G  # mine\n",
        f"```toml\n{CLEAN}```\n".encode(),
        ("My settings\n" + CLEAN).encode(),
        CLEAN.replace('"high-contrast"', "\u201chigh-contrast\u201d").replace(" = 30", "\u00a0= 30").encode(),
    ],
)
def test_each_way_of_saving_gives_the_same_options(home, data):
    assert load(home, data) == (MEANT, "")
    assert (home / "settings.toml").read_bytes() == data


@pytest.mark.parametrize(
    "line, cause",
    [
        ("reduce_motion = true", "did you mean reduced_motion?"),
        ("text_size = 900", "text_size: must be a whole number from 100 to 200"),
        ('language = "tlh"', "language: must be one of auto, en, es"),
        ('custom = "9x9/500"', "custom: mines must be"),
        ("speech = 3", "speech: must be true or false"),
    ],
)
def test_one_bad_option_is_named_and_the_others_are_kept(home, line, cause):
    data = f"{line}\n{CLEAN}".encode()
    settings, notice = load(home, data)
    assert settings == MEANT and "settings.toml" in notice and cause in notice
    assert (home / "damaged" / "settings.toml").read_bytes() == data


@pytest.mark.parametrize(
    "keys, cause", [('hint = "escape"', "cannot be used"), ('hint = "g"', "the same key")]
)
def test_keys_cannot_be_bound_so_as_to_trap_the_player(home, keys, cause):
    settings, notice = load(home, f"{CLEAN}{keys}\n".encode())
    assert settings.keys == Settings().keys and cause in notice


def test_a_line_that_cannot_be_read_is_named(home):
    _, notice = load(home, CLEAN.replace("volume = 30", "volume 30").encode())
    assert "settings.toml" in notice and "line 3" in notice


def test_a_key_that_does_not_exist_is_named(home, launch):
    load(home, b'[keys]\nflag = "spacebar"\nhint = "F5"\nodds = "[+]"\nundo = "caps lock"')
    assert launch().services.notices.waiting == ["settings.toml: keys: flag: no key is called spacebar."]


def test_an_edit_made_while_the_game_runs_outlives_a_change_of_option(home, launch):
    game = launch()
    load(home, CLEAN.encode())
    game.press("options")
    game.press("area_open")
    game.press("show_clicks")
    assert Store(home).settings.load() == replace(MEANT, area_open=False, show_clicks=True)
