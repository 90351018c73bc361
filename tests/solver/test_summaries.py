"""A hint's one sentence and its picture: short, without coordinates, and true of the position."""

import re
from functools import cache

import pytest

import brute_force
import minewise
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


def marked(page, *roles):
    return [(square, mark) for mark in page.marks if mark.role in roles for square in mark.squares]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_summary_is_one_short_sentence_that_names_only_what_is_marked(language):
    cases = played()
    set_language(language)
    for position, mines in cases:
        for shown, hint in reasons(position, mines):
            summary = hint.summary
            assert len(summary.split()) <= 25, summary
            assert re.fullmatch(r"[A-Z\d][^{}.\x00-\x1f]*\.", summary), summary
            assert not COORDINATE.search(summary + hint.look.text), summary
            assert language == "en" or not re.search(r"\b(the|is|are|so|this|square)\b", summary), summary
            for span in hint.picture.spans:
                if span.tone is not None and span.text[-1].isdigit():
                    clues = marked(hint.picture, "clue")
                    assert span.text[-1] in [shown[r][c] for (r, c), m in clues if m.tone == span.tone]
            assert hint.square in hint.picture.squares
            assert hint.picture.dim


def test_everything_in_a_picture_holds_in_every_layout():
    roles = set()
    for seed in range(250):
        position, mines = brute_force.random_position(seed, most_covered=11)
        for shown, hint in reasons(position, mines):
            page, flags = hint.picture, set(brute_force.squares(shown, "F"))
            layouts = [flags.union(layout) for layout in brute_force.layouts(shown, mines)]
            roles.update((mark.role, mark.label[:1].isdigit()) for mark in page.marks)
            known = {square for square, _ in marked(page, "known")}
            for (row, col), mark in marked(page, "clue"):
                found = known.intersection(brute_force.touching(shown, row, col))
                assert not mark.label or int(mark.label) <= int(shown[row][col]) - len(found)
            if marked(page, "if_mine", "if_safe"):
                continue  # No layout fits a supposition that fails.
            assert all(at in layout for at, _ in marked(page, "mine", "known") for layout in layouts)
            assert not any(at in layout for at, _ in marked(page, "safe") for layout in layouts)
            assert hint.square in [at for at, _ in marked(page, "mine" if hint.action == "flag" else "safe")]
            for mark in page.marks:
                if mark.role == "group":
                    held = {len(layout.intersection(mark.squares)) for layout in layouts}
                    assert held == {int(mark.label.lstrip("≤≥"))}
    assert roles >= {("group", True), ("group", False), ("clue", True), ("known", False)}


def test_a_pair_in_one_sentence():
    hint = minewise.hint(*brute_force.drawn("*.*.* ..... *..*. ooooo"))
    assert (
        hint.summary == "This 1 puts 1 mine in the outlined squares, and that 1 needs no more, "
        "so its other square is safe."
    )
    assert [(mark.squares, mark.label) for mark in hint.picture.marks if mark.role == "group"] == [
        (((2, 0), (2, 1)), "1")
    ]


def supposings():
    return [
        (case[0], hint) for case in positions() if (hint := certain_hint(*case)) and hint.pattern == "suppose"
    ]


def test_a_supposition_is_played_out_with_ghosts_up_to_the_number_that_breaks():
    assert supposings()
    for _, hint in supposings():
        ghosts = dict(marked(hint.picture, "if_mine", "if_safe"))
        assert ghosts[hint.square].label == "?"
        assert len(ghosts) > 1
        ((broken, _),) = marked(hint.picture, "clash")
        tones = [span.tone for span in hint.picture.spans if span.tone is not None]
        assert tones == [dict(marked(hint.picture, "clue"))[broken].tone]


def test_a_number_only_would_have_mines_that_are_supposed():
    for position, hint in supposings():
        for page in hint.pages:
            ghosts = {square for square, _ in marked(page, "if_mine")}
            for name in re.findall(r"\d at ([a-z]\d) would (?:then )?(?:have|touch)", page.text):
                around = brute_force.touching(position, int(name[1]) - 1, ord(name[0]) - ord("a"))
                assert ghosts.intersection(around), page.text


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
