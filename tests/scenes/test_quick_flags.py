"""Quick Flags: pressing a number whose covered neighbours must all be mines flags them."""

import pytest

from minewise.base.jobs import finish
from minewise.coach.analysis.game import analyse_job
from minewise.engine.grid import Setup
from minewise.storage import formats
from minewise.storage.store import Store
from playing import DEVICES, begin, covered, position, practise, records

LAYOUT, START = ("**..*", ".....", "....*"), ("..1..", "221..", "000..")


def quick_numbers(game):
    board = game.board.game
    return [(r, c) for r in range(board.rows) for c in range(board.cols) if board.quick_flags((r, c))]


@pytest.mark.parametrize("gesture", ["reveal", "chord"])
@pytest.mark.parametrize("device", DEVICES)
def test_one_press_flags_them_all_and_one_undo_lifts_them(launch, device, gesture):
    game = practise(launch(device=device, quick_flags=True, area_open=False), LAYOUT, START)
    game.play(gesture, 1, 2)  # This 1 has more covers than mines.
    assert position(game) == list(START)
    game.play(gesture, 1, 0)
    assert position(game)[0] == "FF1.." and game.board.game.mines_left == 2
    game.press("undo")
    assert position(game) == list(START)


def test_it_is_off_by_default_and_is_switched_on_in_the_options(launch):
    game = practise(launch(), LAYOUT, START)
    game.play("reveal", 1, 0)
    assert position(game) == list(START)
    game.press("options")
    game.press("quick_flags")
    game.press("back")
    game.play("reveal", 1, 0)
    assert position(game)[0] == "FF1.."


def test_it_keeps_flags_replaces_question_marks_and_leaves_puzzles_to_the_player(launch):
    game = launch(quick_flags=True, marks=True)
    game.go("practice", setup=Setup(LAYOUT, ("F?1..", *START[1:])))
    game.play("reveal", 1, 0)
    assert position(game)[0] == "FF1.."
    game.go("lesson", lesson="all-mines")
    before = position(game)
    game.play("reveal", *quick_numbers(game)[0])
    assert position(game) == before


def test_the_game_counts_says_so_and_replays_as_ordinary_flags(launch):
    game = begin(launch(quick_flags=True), "9x9/16", 3)
    board, presses = game.board.game, 0
    while not board.finished:
        game.play("reveal", *(quick_numbers(game) or covered(game, "."))[0])
        presses += 1
        if presses == 6:
            game = launch()
            game.press("continue")
            board = game.board.game
    (record,) = records(game)
    assert (record.sets_times, record.quick_flags, record.clicks) == (True, True, presses + 1)
    assert "Quick Flags was on" in game.text()
    replay = Store(game.home).records.replay(record.id)
    assert {move.kind for _, move in replay.moves} == {"reveal", "flag"} and len(replay.moves) > record.moves
    assert replay.played().position() == position(game) and finish(analyse_job(replay)).review.won
    assert finish(formats.read_text_job(formats.write_rawvf(replay), "")).replay.moves == replay.moves
    game.go("records")
    assert "Quick Flags" in game.text()
    game.press("measure:efficiency")
    assert "Win without help" in game.text()
    game.press("quick-flags")
    assert "Win without help" not in game.text()


def test_it_is_offered_once_to_a_player_who_flags_by_long_press(launch):
    offered = []
    for number in (1, 2):
        game = begin(launch(device="touch"), "intermediate", number)
        for square in covered(game, "*")[:4]:
            game.tap(game.pos_of(*square), hold=0.5)
            offered.append("Quick Flags" in game.text())
    assert offered == [False, False, True, True, False, False, False, False]
