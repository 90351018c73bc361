import pytest

from minewise.base.jobs import finish
from minewise.coach.puzzles.findings import findings_job
from minewise.coach.puzzles.search import puzzle_job
from minewise.engine.game import Game


def findings(pattern, seed, **choices):
    return finish(findings_job(Game.from_setup(finish(puzzle_job(pattern, seed, **choices)).setup)))


@pytest.mark.parametrize("pattern", ["1-1", "1-2-1", "hole"])
@pytest.mark.parametrize("reduced", [False, True])
def test_a_puzzle_needs_mines_subtracted_exactly_when_asked(pattern, reduced):
    for seed in range(2):
        found = findings(pattern, seed, reduced=reduced)
        assert {(finding.pattern, finding.reduced) for finding in found} == {(pattern, reduced)}


def test_a_reduction_leads_only_to_a_pattern_that_is_known():
    found = [finding for seed in range(20) for finding in findings("reduction", seed, known={"1-1"})]
    assert {(finding.pattern, finding.reduced) for finding in found} == {("1-1", True)}
