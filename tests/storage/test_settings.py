"""Settings as people really type and save them."""

import codecs
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from minewise.storage.settings import Settings, rebound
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
    assert settings == MEANT and cause in notice


@pytest.mark.parametrize(
    "line, cause",
    [
        ("text_size: 150", "line 3: “text_size: 150” is not"),
        ("text_size 150", "line 3"),
        ('language = "es', "line 3"),
        ("language = '''es", "line 3"),
        ('theme = "light"', "line 3: theme is set twice"),
        ('Theme = "light"', "theme is set twice"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_the_others_are_kept(home, line, cause):
    settings, notice = load(home, CLEAN.replace("volume", f"{line}\nvolume").encode())
    assert settings == MEANT and "settings.toml" in notice and cause in notice
    assert Store(home).settings.load() == MEANT


@pytest.mark.parametrize(
    "text, cause",
    [
        (CLEAN.replace("[keys]", "[keys"), "line 6"),
        (CLEAN.replace("format = 1", "format = one"), "format number"),
        (CLEAN + "speech = true", "keys: speech: this belongs above"),
    ],
)
def test_a_slip_in_the_frame_of_the_file_costs_no_option(home, text, cause):
    settings, notice = load(home, text.encode())
    assert settings == MEANT and cause in notice


def test_a_new_default_key_never_takes_one_that_the_player_has_bound(home, launch):
    load(home, b'format = 1\n[keys]\nflag = "1"\nhint = "f"\nodds = "3"')
    for _ in range(2):
        game = launch(volume=10)
        keys = game.services.settings.keys
        assert [keys[action] for action in ("flag", "hint", "odds")] == ["1", "f", "3"]
        assert [keys[f"level_{level}"] for level in "123"] == ["", "2", ""]
        assert game.services.notices.waiting == []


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


COMMENTED = """# Mine, hands off
format = 3

Volume   = 30  # The baby sleeps.
marks = "on"

# Left hand only.
[keys]
flag = 'g'  # Near the thumb.
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_changing_an_option_changes_only_its_value_in_the_file(home, end):
    load(home, COMMENTED.replace("\n", end).encode())
    store = Store(home)
    store.settings.save(replace(store.settings.load(), volume=50))
    assert store.settings.path.read_bytes() == COMMENTED.replace("30", "50").replace("\n", end).encode()


@pytest.mark.parametrize(
    "text",
    [
        COMMENTED,
        f"My settings\n```toml\n{COMMENTED}```\n",
        COMMENTED.replace("'g'", "G").replace('"on"', "on"),
        COMMENTED.replace("format = 3", "turn_board = true"),
        COMMENTED.replace("marks", "what is this\nspeech = 3\nsped = 1\nmarks"),
        COMMENTED.replace("[keys]", "[keys"),
        COMMENTED.replace("marks", "[keys\nmarks"),
        COMMENTED + "[Keys]\nhint = 'u'\n",
        COMMENTED + "[[zooms]]\n",
    ],
)
def test_comments_outlive_every_kind_of_change_however_loose_the_file(home, text):
    settings, _ = load(home, text.encode())
    assert (settings.volume, settings.marks, settings.keys["flag"]) == (30, True, "g")
    store = Store(home)
    store.settings.load()
    for change in (
        {"speech": True, "marks": False},
        {"keys": rebound(settings.keys, "flag", "e")},
        {"zooms": {"9x9": 40}, "window": {"x": 1}},
        {"zooms": {}, "keys": Settings().keys},
    ):
        store.settings.save(settings := replace(settings, **change))
        written = store.settings.path.read_text()
        assert load(home, written.encode()) == (settings, "")
        assert re.findall(r"# (?:Mine|The|Left|Near).*", written) == re.findall("#.*", COMMENTED)
        assert "\nVolume   = 30  # The" in written


def test_a_stray_heading_is_named_and_the_options_below_it_are_kept(home):
    settings, notice = load(home, CLEAN.replace("volume", "[keys\nvolume").encode())
    assert settings == MEANT and "line 3: “[keys”" in notice and "belongs above" not in notice


def test_a_file_that_the_game_wrote_needs_neither_slow_library(home):
    script = f"""
import sys, dataclasses, pathlib
from minewise.storage.store import Store
for volume in (10, 20):
    settings = Store(pathlib.Path({str(home)!r})).settings
    settings.save(dataclasses.replace(settings.load(), volume=volume, window={{"x": 1}}))
print({{"tomlkit", "charset_normalizer"}} & sys.modules.keys())"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
    assert Store(home).settings.load().volume == 20


@pytest.mark.parametrize("junk", [b"\0", b"\0\0", b"\x81", b"\xff\xfe"])
def test_a_stray_byte_costs_only_its_line(home, junk):
    settings, notice = load(home, CLEAN.encode().replace(b"volume", b"speech = tr%sue\nvolume" % junk))
    assert settings == MEANT and "speech" in notice
