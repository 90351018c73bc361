"""What every explanation must do, in each language, and that the check of beats can fail."""

import re
from dataclasses import replace

import pytest

import brute_force
import check_beats
import minewise
from beat_check.reader import marked
from minewise.base.i18n import LANGUAGES, set_language
from minewise.base.jobs import finish
from minewise.engine.grid import square_name
from minewise.solver.advice import advice_job
from minewise.solver.explanation import ZONES, Span
from minewise.solver.hints import hint_job
from solver.reasoning import certain_hint, positions


def told(picture):
    return [beat.text for beat in minewise.hint(*brute_force.drawn(picture)).beats]


def test_a_pair_takes_a_beat_for_each_number_and_one_for_the_move():
    assert told("*.*.* ..... *..*. ooooo") == [
        "This 1 needs one mine. It is in one of these two squares.",
        "This 1 gets one mine from those squares. It needs no more.",
        "So its other square is safe.",
    ]
    assert told(".*.*. FoooF")[1:] == [
        "This 2 needs two mines. Those squares hold one at most. Where is the other?",
        "So its other square is a mine.",
    ]


def test_the_public_beats_have_text_and_a_clue_and_the_whole_text_names_squares():
    hint = minewise.hint(*brute_force.drawn("*.*.* ..... *..*. ooooo"))
    assert [beat.clue for beat in hint.beats] == [(3, 0), (3, 1), (3, 1)]
    assert hint.text == (
        "The 1 at a4 needs one mine. It is in one of these two squares (a3 and b3). "
        "The 1 at b4 gets one mine from those squares (a3 and b3). It needs no more. "
        "So its other square (c3) is safe."
    )


def test_a_player_who_flags_gets_a_1_2_by_its_mine_and_one_who_does_not_by_its_safe_square():
    for flag, kind in (("F", "flag"), (".", "reveal")):
        assert finish(advice_job([f"{flag}...", "....", " 12 "], 3)).move.kind == kind


def test_the_safe_square_of_a_1_2_is_told_by_way_of_its_mine():
    assert [beat.text for beat in finish(advice_job(["....", "....", " 12 "], 3)).beats] == [
        "This 1 needs just one mine, so these two squares hold one at most.",
        "This 2 needs this mine and one from those squares. That fills the other number.",
        "Now this 1 has all its mines, so its other square is safe.",
    ]


def test_a_known_mine_without_a_flag_is_not_called_one():
    (flagged,), (known,) = (finish(hint_job([f"{mine}1.", "..."], 1)).beats for mine in "F*")
    assert flagged.text.startswith("This 1 already has a flag.")
    assert known.text.startswith("This 1 already has a mine.")
    assert marked(known, "known") == {(0, 0)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_beat_is_short_and_names_by_ear_only_what_it_marks(language):
    cases, kinds = positions(), set()
    set_language(language)
    for position, mines in cases:
        advice = finish(advice_job(position, mines))
        kinds.add(advice.pattern or advice.kind)
        assert not list(check_beats.wording_faults(position, [advice.look, *advice.beats]))
        for beat in (advice.look, *advice.beats):
            assert re.fullmatch(r"[A-Z¡][^{}\x00-\x1f]*[.?!]", beat.spoken), beat.spoken
            assert not re.search(r"\b(de|a) el \d|\. [a-z]+ ", beat.spoken), beat.spoken
            assert language == "en" or not re.search(r"\b(the|is|are|and|mines?|that)\b", beat.text, re.I)
            assert set(re.findall(r"\b[a-z]\d\b", beat.spoken)) <= set(map(square_name, beat.squares))
            assert {span.tone for span in beat.spans} <= {
                None,
                *(m.tone for m in beat.marks if m.role in ZONES),
            }
    assert kinds >= {"all-safe", "1-1", "1-3-1 corner", "chain", "suppose", "count", "guess", "clash"}


def hints():
    return [(*case, hint) for case in positions() if (hint := certain_hint(*case))]


def test_each_beat_follows_and_the_ear_hears_every_number_and_the_move():
    for position, mines, hint in hints():
        assert not list(check_beats.hint_faults(position, mines, hint))
        assert all(square_name(square) in hint.text for square in (hint.square, *hint.clues))


def test_self_played_games_in_every_style_have_no_fault(capsys):
    assert check_beats.main(["--games", "5"]) == 0
    assert "clash" in capsys.readouterr().out


def with_marks(beat, change):
    return replace(beat, marks=tuple(map(change, beat.marks)))


def reworded(beat, old, new):
    return replace(beat, spans=(Span(re.sub(old, new, beat.text, count=1)),))


OPPOSITES = {"mine": "safe", "safe": "mine", "if_mine": "if_safe", "if_safe": "if_mine"}
ERRORS = {
    "a mine too many in a zone": lambda b: with_marks(b, lambda m: m._replace(mines=m.mines and m.mines + 1)),
    "a limit the wrong way": lambda b: with_marks(
        b, lambda m: m._replace(role=m.role.replace("most", "least"))
    ),
    "the opposite verdict": lambda b: with_marks(b, lambda m: m._replace(role=OPPOSITES.get(m.role, m.role))),
    "pencil as fact": lambda b: with_marks(b, lambda m: m._replace(role=m.role.removeprefix("if_"))),
    "a flag not drawn": lambda b: with_marks(b, lambda m: m._replace(role=m.role.replace("known", "lit"))),
    "two for one": lambda b: reworded(b, r"\bone\b", "two"),
    "three for two": lambda b: reworded(b, r"\btwo\b", "three"),
    "a mine for safe": lambda b: reworded(b, "is safe", "is a mine"),
    "a wrong tally": lambda b: replace(b, tally=b.tally and b.tally._replace(left=b.tally.left + 1)),
}


@pytest.mark.parametrize("error", ERRORS)
def test_the_check_catches_a_planted_error_in_any_beat(error):
    planted = 0
    for position, mines, hint in hints()[::3]:
        for place, beat in enumerate(hint.beats):
            wrong = ERRORS[error](beat)
            if (wrong.text, wrong.marks, wrong.tally) != (beat.text, beat.marks, beat.tally):
                planted += 1
                beats = (*hint.beats[:place], wrong, *hint.beats[place + 1 :])
                assert any(check_beats.hint_faults(position, mines, replace(hint, beats=beats))), wrong
    assert planted


def test_the_check_catches_a_beat_left_out_and_words_past_their_limits():
    for position, mines, hint in hints()[::3]:
        assert len(hint.beats) < 2 or any(check_beats.beat_faults(position, mines, hint.beats[1:]))
        first = hint.beats[0]
        for more in (" Try b3.", " ≤", " This 9.", " And so on." * 5):
            assert any(check_beats.wording_faults(position, [reworded(first, "$", more)]))
