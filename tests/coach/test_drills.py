from itertools import pairwise

import pytest

from coach.brute_force import layouts
from coach.games import COIN_TOSS, ONE_TWO_ONE, careless, learn_from, played, square
from minewise.base.jobs import finish
from minewise.coach.events import DrillAdded
from minewise.coach.judge.provable import squares_showing
from minewise.coach.learner import deck
from minewise.coach.learner.from_game import ROOM
from minewise.coach.learner.model import learner_of
from minewise.coach.modes.referee import PuzzleReferee
from minewise.coach.puzzles.cutting import MAX_SIDE
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.engine.game import Game
from minewise.engine.grid import Setup, around
from minewise.engine.moves import Move
from minewise.solver.odds import certain_job
from minewise.storage.disk import Disk
from minewise.storage.progress import Progress

MINUTE, DAY = 60, 86_400
ROW = Setup((".*.*.", ".....", "....."), (".....", "11211", "00000"))


def harvest(progress, diagram, *moves, assisted=False):
    return learn_from(played(diagram, *moves), progress, assisted)


def answer(progress, calendar, right, ms=4000):
    (drill,) = deck.drills(progress)
    return deck.note_answer(progress, drill, "1-2-1", right, ms, calendar.now) - calendar.now


def skill(progress, pattern):
    return learner_of(progress).grasps[pattern]


def test_a_mistake_becomes_one_drill_that_is_due_at_once(progress, calendar):
    assert harvest(progress, ONE_TWO_ONE, "reveal b1") == 1
    assert harvest(progress, ONE_TWO_ONE, "reveal d1") == 0
    (drill,) = deck.due(progress, calendar.now)
    assert (drill.source, drill.puzzle.skill) == ("mistake", "1-2-1")
    assert len(drill.puzzle.goal) > 1, "one square alone could be guessed"


def test_a_slow_spot_becomes_a_drill_but_bad_luck_does_not(progress):
    assert harvest(progress, COIN_TOSS, 20, "reveal a1") == 0
    assert (
        harvest(progress, ONE_TWO_ONE, "flag e1", "flag e1", 20, "reveal c1", "reveal a1", "reveal e1") == 1
    )
    assert deck.drills(progress)[0].source == "pause"


def test_a_drill_is_never_first_shown_as_played_and_takes_all_eight_turns(progress):
    lopsided = Puzzle(Setup(("*..", "..."), (".10", "1.0")), "all-mines", ((0, 0),))
    deck.new_drill(progress, lopsided, "mistake").add_to(progress)
    for key in "abcdefghij":
        posed = [deck.Flashcard(key, DrillAdded.all(progress)[0], answers=n).posed() for n in range(8)]
        assert posed[0] != lopsided
        assert len(set(posed)) == 8
        assert all(q.setup.layout[row][col] == "*" for q in posed for row, col in q.goal)


def test_right_answers_space_a_drill_out_until_it_is_mastered(progress, calendar):
    harvest(progress, ONE_TWO_ONE, "reveal b1")
    waits = []
    while deck.drills(progress):
        waits.append(answer(progress, calendar, True))
        assert deck.due(progress, calendar.now + waits[-1] - 86_400) == []
        calendar.now += waits[-1]
        assert len(deck.due(progress, calendar.now)) == len(deck.drills(progress))
    assert waits[0] >= DAY and len(waits) > 2
    assert all(later > earlier for earlier, later in pairwise(waits))


def test_a_wrong_answer_brings_a_drill_back_soon(progress, calendar):
    harvest(progress, ONE_TWO_ONE, "reveal b1")
    calendar.now += answer(progress, calendar, True)
    assert answer(progress, calendar, False) == 10 * MINUTE


def test_a_clock_set_back_does_not_break_the_schedule(progress, calendar):
    harvest(progress, ONE_TWO_ONE, "reveal b1")
    answer(progress, calendar, True)
    calendar.now -= 400 * DAY
    assert answer(progress, calendar, True) >= DAY


def test_untried_drills_do_not_pile_up(progress):
    for seed in range(120):
        learn_from(careless(seed, 6, 6, 7), progress)
    assert ROOM["mistake"] <= len(deck.drills(progress)) < ROOM["mistake"] + 3


def test_every_drill_has_an_answer_however_it_is_turned(tmp_path, calendar):
    patterns, listed = set(), 0
    for seed in range(40):
        progress = Progress(Disk(tmp_path / str(seed)), calendar)
        learn_from(careless(seed, 11, 12, 20, care=40), progress, assisted=True)
        for drill in deck.drills(progress):
            patterns.add(drill.puzzle.skill)
            puzzle = drill.puzzle.turned(seed % 8)
            game = Game.from_setup(puzzle.setup)
            assert max(game.rows, game.cols) <= MAX_SIDE
            for blank in squares_showing(game, "0"):
                assert "." not in map(game.at, around(blank, game.rows, game.cols))
            certain = finish(certain_job(game.position(), game.mines))
            assert puzzle.goal and set(puzzle.goal) <= certain.safe | certain.mines
            if sum(not cell.isdigit() for cell in "".join(game.position())) <= 14:
                listed += 1
                flags = set(squares_showing(game, "F"))
                possible = [mines for mines in layouts(game)[1] if flags <= mines]
                assert all(len({spot in mines for mines in possible}) == 1 for spot in puzzle.goal)
            referee = PuzzleReferee(puzzle)
            for spot in puzzle.goal:
                finish(
                    referee.controller.turn_job(Move("flag" if spot in certain.mines else "reveal", *spot))
                )
            assert referee.solved
    assert len(patterns) >= 4 and listed >= 10


@pytest.mark.parametrize(
    ("kind", "name", "line"),
    [("reveal", "b1", "This square (b1) is a mine."), ("flag", "c1", "This square (c1) is safe.")],
)
def test_a_wrong_move_is_explained_and_not_made(kind, name, line):
    referee = PuzzleReferee(Puzzle(ROW, "1-2-1", (square("b1"), square("c1"))))
    reply = finish(referee.controller.turn_job(Move(kind, *square(name))))
    assert reply.step is None and reply.beats[0].spoken.startswith(line) and reply.beats[1].dim
    assert len(reply.beats) > 1 and tuple(referee.game.position()) == ROW.position


def test_a_lucky_guess_is_not_a_right_answer():
    setup = Setup(("*...", "....", "...*"), (".1..", "11..", "...."))
    reply = finish(
        PuzzleReferee(Puzzle(setup, "all-mines", ((0, 0),))).controller.turn_job(Move("reveal", 0, 3))
    )
    assert reply.step is None and reply.beats[0].text.startswith("This square was a guess")


def test_a_press_on_an_open_square_is_no_answer():
    referee = PuzzleReferee(Puzzle(ROW, "1-2-1"))
    assert {
        finish(referee.controller.turn_job(Move(kind, 1, 2))).kind for kind in ("reveal", "flag", "chord")
    } == {"idle"}


def test_games_and_drills_both_move_a_skill(progress, calendar):
    harvest(progress, ONE_TWO_ONE, 2, "flag b1", "reveal a1")
    assert (skill(progress, "1-2-1").right, skill(progress, "1-2-1").seconds) == (1, 3)
    assert (skill(progress, "all-safe").right, skill(progress, "all-safe").seconds) == (1, 1)
    harvest(progress, ONE_TWO_ONE, "reveal b1")
    answer(progress, calendar, True)
    assert (skill(progress, "1-2-1").right, skill(progress, "1-2-1").wrong) == (2, 1)


def test_a_wrong_flag_and_its_chord_are_one_miss(progress):
    assert harvest(progress, ONE_TWO_ONE, "flag a1", "flag d1", "chord a2") == 1
    assert sum(skill.wrong for skill in learner_of(progress).grasps.values()) == 1


def test_an_assisted_game_gives_drills_but_no_skill_figures(progress):
    assert harvest(progress, ONE_TWO_ONE, "reveal b1", assisted=True) == 1
    assert not any(skill.right or skill.wrong for skill in learner_of(progress).grasps.values())


def test_past_a_full_deck_a_learnt_drill_goes_first_and_an_unlearnt_one_waits(
    progress, calendar, monkeypatch
):
    monkeypatch.setattr("minewise.storage.progress._SLACK", 20)

    def add(key):
        DrillAdded(key=key, source="mistake", pattern="1-1", layout="", position="", goal=[]).add_to(progress)

    def keys():
        return [card.key for card in reversed(deck.drills(progress))]

    first = [str(number) for number in range(deck.DECK_SIZE)]
    for key in (*first, "late"):
        add(key)
    assert keys() == first
    learnt = next(card for card in deck.drills(progress) if card.key == "7")
    deck.note_answer(progress, learnt, "1-1", True, 4000, calendar.now)
    assert keys() == [*first[:7], *first[8:], "late"]
