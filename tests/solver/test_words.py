"""What every explanation must do, in each language, over games that use every kind of reasoning."""

import re

import pytest

import brute_force
import minewise
from minewise.base.i18n import LANGUAGES, set_language
from minewise.base.jobs import finish
from minewise.engine.grid import square_name
from minewise.skills import PATTERNS
from minewise.solver.advice import advice_job
from minewise.solver.explanation import TONES
from solver.reasoning import certain_hint, positions


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_and_the_marks_name_the_same_squares(language):
    cases = positions()
    set_language(language)
    patterns = set()
    for position, mines in cases:
        advice = finish(advice_job(position, mines))
        patterns.add(advice.pattern)
        for page in (advice.look, *advice.pages):
            assert re.fullmatch(r"[A-Z][^{}\x00-\x1f]*[.?]", page.text), page.text
            assert len(re.findall(r"[.?](?: |$)", page.text)) <= 4, page.text
            assert not re.search(r"\b(de|a) el \d|\. [a-z]+ ", page.text), page.text
            marked = {square_name(square) for mark in page.marks for square in mark.squares}
            assert set(re.findall(r"\b[a-z]\d\b", page.text)) <= marked, page.text
            for span in page.spans:
                if span.tone is not None:
                    assert 0 <= span.tone < TONES
                    groups = [set(map(square_name, m.squares)) for m in page.marks if m.tone == span.tone]
                    assert set(re.findall(r"\b[a-z]\d\b", span.text)) in groups
    assert {PATTERNS[pattern].tier for pattern in patterns if pattern} == set(range(6))


def test_a_reason_names_each_clue_and_ends_with_the_square_marked():
    for position, mines in positions():
        if hint := certain_hint(position, mines):
            for row, col in hint.clues:
                number = position[row][col].replace("0", "blank square")
                assert f"he {number} at {square_name((row, col))}" in hint.text
            assert square_name(hint.square) in hint.text
            role = "mine" if hint.action == "flag" else "safe"
            assert any(m.role == role and hint.square in m.squares for m in hint.pages[-1].marks)


def test_spanish_reasons_leave_no_english():
    cases = positions()
    set_language("es")
    for position, mines in cases:
        advice = finish(advice_job(position, mines))
        for page in (advice.look, *advice.pages):
            assert not re.search(r"\b(the|is|are|and|mines?|that|squares?)\b", page.text, re.I), page.text


def test_a_pair_in_full():
    hint = minewise.hint(*brute_force.drawn("*.*.* ..... *..*. ooooo"))
    assert [page.text for page in hint.pages[:2]] == [
        "The 1 at a4 needs 1 mine. That mine must be at a3 or b3.",
        "The 1 at b4 needs 1 mine. It touches a3 and b3, which hold exactly 1 mine. "
        "That is all it needs, and leaves none for its other squares. So c3 is safe.",
    ]
