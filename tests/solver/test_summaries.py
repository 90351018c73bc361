"""A hint in one sentence, and the several ways of asking for one."""

import re
from functools import cache

import pytest

import brute_force
import minewise
from beat_check.reader import marked
from check_beats import hint_faults, wording_faults
from minewise.base.i18n import LANGUAGES, set_language
from minewise.base.jobs import finish
from minewise.solver.advice import advice_job
from minewise.solver.hints import explain_job, hint_job, onward_job
from minewise.solver.odds import without_flags
from solver.reasoning import certain_hint, positions

COORDINATE = re.compile(r"\b[a-z]{1,2}\d+\b")


def reasons(position, mines):
    """From each way of asking: the easiest move, the next safe square, and the farthest certain square."""
    bare = without_flags(position)
    odds = minewise.probabilities(bare, mines)
    certain = [(r, c) for r, c in brute_force.squares(bare, ".") if odds[r][c] in (0, 1)]
    asked = [(position, hint_job(position, mines)), (bare, onward_job(bare, mines))]
    asked += [(bare, explain_job(bare, mines, square)) for square in certain[-1:]]
    return [(shown, hint) for shown, job in asked if (hint := finish(job))]


@cache
def played():
    return [case for case in positions() if certain_hint(*case)][::2]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_summary_is_one_short_sentence_and_its_beat_shows_the_move(language):
    cases = played()
    set_language(language)
    for position, mines in cases:
        for shown, hint in reasons(position, mines):
            summary = hint.summary
            assert len(summary.split()) <= 25, summary
            assert re.fullmatch(r"[A-Z][^{}.\x00-\x1f]*\.", summary), summary
            assert not COORDINATE.search(summary), summary
            assert not list(wording_faults(shown, [hint.look, hint.gist, *hint.beats]))
            assert hint.square in marked(hint.gist, "mine" if hint.action == "flag" else "safe")


def test_every_way_of_asking_gives_beats_that_follow():
    for position, mines in [*played(), *(brute_force.random_position(seed) for seed in range(250))]:
        for shown, hint in reasons(position, mines):
            assert not list(hint_faults(shown, mines, hint)), shown


def test_a_player_who_sets_no_flags_is_never_told_to_and_hears_at_once_when_nothing_is_safe():
    guesses = 0
    for number in range(1, 9):
        game = minewise.Game.from_layout(layout := minewise.deal(9, 9, 18, number, (4, 4)))
        game.reveal(4, 4)
        while not game.finished:
            advice = finish(advice_job(game.position(), 18))
            odds = minewise.probabilities(game.position(), 18)
            assert advice.move.kind == "reveal"
            assert (advice.kind == "certain") == any(0 in row for row in odds)
            assert ("has to be a guess" in advice.look.text) == (advice.kind == "guess")
            assert advice.kind == "guess" or layout[advice.move.row][advice.move.col] == "."
            guesses += advice.kind == "guess"
            game.play(advice.move)
    assert guesses


def test_a_player_who_flags_is_given_only_flags_on_the_way_to_a_safe_square():
    flags = 0
    for position, mines in played():
        if "F" not in "".join(position):
            continue
        hint = finish(onward_job(position, mines))
        odds = minewise.probabilities(position, mines)
        assert bool(hint) == any(0 in row for row in odds)
        assert not hint or odds[hint.square[0]][hint.square[1]] == (hint.action == "flag")
        flags += bool(hint and hint.action == "flag")
    assert flags


SINGLES = {"all-safe", "all-mines"}


@pytest.mark.parametrize(
    ("taught", "pattern"),
    [(set(), None), ({"1-1"}, None), ({"1-2"}, "1-2"), ({"overlap"}, "overlap"), ({"1-2", "1-2-1"}, "1-2-1")],
)
def test_a_reason_can_keep_to_the_patterns_taught(taught, pattern):
    position, mines = brute_force.drawn("*.*.* ..... .*.*. FoooF FoooF")
    for job in (
        hint_job(position, mines, None, SINGLES | taught),
        explain_job(position, mines, (2, 1), SINGLES | taught),
    ):
        hint = finish(job)
        assert (hint and hint.pattern) == pattern
        assert pattern == "1-2-1" or not hint or "1-2-1" not in hint.text + hint.summary
