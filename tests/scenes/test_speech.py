"""The desktop's own speech, with a stand-in for Prism."""

import sys
import threading
import time
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from autopilot import RecordingHost
from minewise.base.i18n import set_language
from minewise.ui.host import Host
from minewise.ui.speech import Speech


@pytest.fixture
def prism(monkeypatch):
    class Voice:
        tags, voices_count, voice = ("af", "en-029", "en-GB", "es-419", "es"), 5, 0
        get_voice_language = tags.__getitem__

        def __init__(self):
            assert fake.allowed.wait(20) and fake.installed

        def output(self, text, interrupt):
            assert text != "fails"
            fake.heard.put((self.tags[self.voice], text, interrupt))

    fake = SimpleNamespace(heard=SimpleQueue(), allowed=threading.Event(), installed=True)
    fake.Context = lambda: SimpleNamespace(create_best=Voice)
    monkeypatch.setitem(sys.modules, "prism", fake)
    for name in ("set_speech", "announce"):
        monkeypatch.setattr(RecordingHost, name, getattr(Host, name))
    return fake


def test_the_voice_follows_the_language_and_outlives_its_service(prism):
    prism.allowed.set()
    speech, heard = Speech(), []
    speech.start()
    for language, text in (("en", "one"), ("es", "dos"), ("en", "three"), ("en", "fails"), ("en", "four")):
        set_language(language)
        speech.outdated = text == "dos"
        speech.say(text)
        heard += [] if text == "fails" else [prism.heard.get(timeout=20)]
    assert heard == [
        ("af", "one", False),
        ("es", "dos", True),
        ("en-GB", "three", False),
        ("af", "four", False),
    ]


def test_the_game_plays_while_the_voice_is_being_found_and_then_says_the_latest(launch, prism):
    game = launch(device="keyboard")
    game.keys("f3")
    game.keys("f1")
    assert game.route == "help" and prism.heard.empty()
    prism.allowed.set()
    assert "Reveal every safe square" in prism.heard.get(timeout=20)[1]


def test_a_missing_voice_is_reported_when_the_search_ends(launch, prism):
    prism.installed = False
    game = launch(speech=True)
    assert "No screen reader" not in game.text()
    prism.allowed.set()
    give_up = time.monotonic() + 20
    while "No screen reader" not in game.text():
        assert time.monotonic() < give_up
        game.frame(0)
