"""Fair boards, played through the screen."""

import pytest

import minewise
from minewise.base.jobs import finish
from minewise.coach.analysis.game import review_job
from minewise.session import fair
from minewise.storage import formats
from minewise.storage.store import Store
from playing import DEVICES, begin, position, records

LEVEL, NUMBER = "8x8/14", 22


def risks(game):
    board = game.board.game
    odds = minewise.probabilities([row.replace("F", ".") for row in board.position()], board.mines)
    return {(r, c): risk for r, row in enumerate(odds) for c, risk in enumerate(row) if risk is not None}


def holds_mine(game, square):
    return game.board.game.layout[square[0]][square[1]] == "*"


def until_stuck(game):
    while not game.board.game.finished and (safe := [at for at, risk in risks(game).items() if not risk]):
        game.play("reveal", *safe[0])
    return game


def doomed_guess(game):
    """A square that is not proved, and that holds a mine as the board lies."""
    return next(at for at, risk in risks(game).items() if risk < 1 and holds_mine(game, at))


def lucky_guess(game):
    return next(at for at, risk in reversed(risks(game).items()) if risk and not holds_mine(game, at))


def fair_game(game, number=NUMBER):
    return begin(game, LEVEL, number, fair=True)


def win(game):
    while not until_stuck(game).board.game.finished:
        game.play("reveal", *doomed_guess(game))
    assert game.board.game.status == "won"
    return game


@pytest.mark.parametrize("device", DEVICES)
def test_the_choice_is_remembered_and_explained_and_no_button_moves(launch, device):
    game = launch((390, 664), device, welcomed=True)
    game.press("play")
    places = set()
    for logic, words in {
        "ordinary": "by chance",
        "no-guess": "never have to",
        "fair": "Any other is a mine",
    }.items():
        game.press(f"logic:{logic}")
        assert words in game.text()
        places.add(tuple(game.find("logic:fair").rect))
    assert len(places) == 1
    game = launch((390, 664), device)
    game.press("level:beginner")
    assert game.scene.session.fair and "Fair" in game.text()


@pytest.mark.parametrize("device", DEVICES)
def test_a_forced_guess_is_safe_and_survives_undo_redo_and_a_restart_of_the_program(
    launch, device, monkeypatch
):
    game = until_stuck(fair_game(launch(device=device)))
    before, square = game.board.game.layout, doomed_guess(game)
    assert "No way to know" not in game.text()
    game.play("reveal", *square)
    after = game.board.game.layout, position(game)
    assert game.board.game.status == "playing" and after[0] != before and "No way to know" in game.text()
    game.press("undo")
    assert game.board.game.layout == before
    monkeypatch.setattr(fair, "fate_job", None)  # A stored game asks the solver nothing.
    game = launch(device=device)
    game.press("continue")
    game.press("redo")
    assert (game.board.game.layout, position(game)) == after


def test_a_restart_gives_the_same_mines_for_the_same_moves(launch):
    game = fair_game(launch())
    first, last = game.board.game.layout, win(game).board.game.layout
    game.keys("escape") if game.scene.dialog else None
    game.press("restart")
    game.play("reveal", 4, 4)
    assert game.board.game.layout == first == tuple(minewise.deal(8, 8, 14, NUMBER, (4, 4)))
    assert win(game).board.game.layout == last != first


def test_a_needless_guess_explodes_and_the_beats_show_what_was_provable(launch):
    game = fair_game(launch())
    game.wait(5)
    safe = {at for at, risk in risks(game).items() if not risk}
    game.play("reveal", *lucky_guess(game))
    game.wait(1)
    assert game.board.game.status == "lost" and "Another square was safe" in game.text()
    verdict = game.scene.loss.look.verdict
    assert verdict.proof.square in safe and "%" not in "".join(
        mark.label for beat in verdict.beats for mark in beat.marks
    )
    assert [(at.logic, at.verdict) for at in records(game)] == [("fair", "needless_guess")]


def test_a_win_has_its_own_record_review_and_replay(launch):
    game = win(fair_game(launch()))
    (record,) = records(game)
    replay = Store(game.home).records.replay(record.id)
    assert (record.logic, record.sets_times, record.bbbv) == ("fair", True, minewise.bbbv(replay.layout))
    assert replay.fair and replay.played().position() == position(game)
    again = finish(formats.read_text_job(formats.write_rawvf(replay), "")).replay
    assert (again.fair, again.layout, again.moves) == (True, replay.layout, replay.moves)
    moments = finish(review_job(replay)).moments
    assert moments and all("no way to know" in moment.line for moment in moments)


def test_a_share_code_gives_a_friend_the_same_fair_board(launch):
    game = fair_game(launch())
    game.play("reveal", *lucky_guess(game))
    game.press("share")
    game.press("share:code")
    game.go("opening", text=game.host.clipboard)
    game.frame()
    assert game.route == "practice" and game.scene.session.fair, game.text()
    game.play("reveal", 4, 4)
    assert game.board.game.layout == tuple(minewise.deal(8, 8, 14, NUMBER, (4, 4)))


def test_the_odds_mark_only_what_is_proved(launch):
    game = fair_game(launch())
    game.press("odds")
    shown = {risk for row in game.scene.controller.odds.odds for risk in row}
    assert shown == {None, 0, 1} and "only proved squares" in game.text()


def test_hints_alone_win_whatever_has_been_flagged_and_say_that_any_guess_will_do(launch):
    game, told = fair_game(launch()), set()
    for square in [at for at, risk in risks(game).items() if risk < 1][::2]:
        game.play("flag", *square)
    for _ in range(600):
        if game.board.game.finished:
            break
        told.add(game.text())
        game.keys("h")
    assert game.board.game.status == "won"
    assert any("any guess will do" in text for text in told) and not any("%" in text for text in told)


def test_after_a_peek_the_mines_stay_even_through_undo(launch):
    game = until_stuck(fair_game(launch(allow_cheating=True)))
    game.play("reveal", *doomed_guess(game))
    layout = game.board.game.layout
    game.mouse("move", game.pos_of(*doomed_guess(game)))
    game.keys("space")
    game.wait(5)
    assert "mines stay where they are" in game.text() and "Mines fixed" in game.text()
    game.press("undo")
    assert game.board.game.layout == layout
    game.play("reveal", *doomed_guess(game))
    assert (game.board.game.status, game.board.game.layout) == ("lost", layout)


def test_past_the_work_limit_the_game_says_so_and_goes_on_after_a_restart_too(launch, monkeypatch):
    game = fair_game(launch())
    layout = game.board.game.layout
    with monkeypatch.context() as patch:
        patch.setattr(fair, "WORK_LIMIT", 20)
        game.play("reveal", *lucky_guess(game))
    game.frame()
    assert "too tangled to judge" in game.text()
    game = launch()
    game.press("continue")
    game.play("reveal", *lucky_guess(game))
    assert (game.board.game.status, game.board.game.layout) == ("playing", layout)


def test_clicks_that_come_while_the_rule_thinks_are_all_made_in_order(launch):
    twin = minewise.FairGame.from_layout(minewise.deal(16, 30, 99, 1, (3, 3)))
    twin.reveal(3, 3)
    while twin.moves_made < 120:
        twin.reveal(*minewise.guess(twin.position(), 99).square)
    game = begin(launch(), "expert", 1, (3, 3), fair=True)
    game.wait(1)
    squares = [step.move.square for step in twin.history[1:]]
    for pos in [game.pos_of(*square) for square in squares]:
        for phase in ("move", "down", "up"):
            game.mouse(phase, pos)
    game.frame()
    game.settle()
    assert position(game) == twin.position()
