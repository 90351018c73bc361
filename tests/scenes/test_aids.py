"""Hints, odds, the pencil, peeking, Learning Mode and no-guess deals."""

import pytest

import minewise
from minewise.ui.board.overlays import whole_percent
from minewise.ui.board.tiles import SEEN_THROUGH, seen_through
from playing import DEVICES, begin, covered, pixels, position, practise, records

ONE_TWO_ONE = (".*.*.", ".....", "....."), (".....", "11211", "00000")
FIFTY_FIFTY = ("*.", "..", ".."), ("..", "11", "00")


def roles(game):
    return {mark.role for mark in game.board.decorations.marks}


@pytest.mark.parametrize("device", DEVICES)
def test_hint_alone_shows_where_to_look_then_each_beat_then_plays(launch, device):
    game = practise(launch(device=device), ("..*", "...", "*.."), ("01.", "12.", "..."))
    before = position(game)
    game.press("hint")
    assert roles(game) == {"look", "lit"}
    while not game.scene.hints.shown.last:
        game.press("hint")
        assert "clue" in roles(game) and position(game) == before
    game.press("hint")
    assert position(game) != before and game.board.game.status != "lost" and not game.board.decorations.marks


def test_hints_alone_finish_a_no_guess_board(launch):
    game = launch()
    for key in ("logic:no-guess", "grade:patterns", "level:beginner"):
        game.press(key)
    game.play("reveal", 0, 8)
    for _ in range(900):
        if not game.board.game.finished:
            game.keys("h")
    assert [(record.outcome, record.logic) for record in records(game)] == [("won", "patterns")]


def test_the_view_scrolls_to_a_hint(launch):
    game = begin(launch(), "100x100/1200", opening=(50, 50))
    game.pos_of(0, 0)
    game.keys("h")
    camera = game.board.camera
    assert camera.window.contains(camera.rect_of(game.board.decorations.marks[0].squares[0]))


def test_with_nothing_certain_a_hint_offers_the_safest_square_with_its_odds(launch):
    game = practise(launch(), *FIFTY_FIFTY)
    game.keys("h")
    assert "No square is provably safe" in game.text()
    game.keys("h")
    assert "coin toss" in game.text() and "odds" in roles(game)
    game.keys("h")
    assert "Try it" in game.text()


def test_with_contradictory_flags_a_hint_shows_the_clash(launch):
    game = practise(launch(), *FIFTY_FIFTY)
    game.play("flag", 0, 0)
    game.play("flag", 0, 1)
    seen = set()
    for _ in range(2):
        game.keys("h")
        seen |= roles(game)
    assert "clash" in seen


def test_a_hint_before_the_first_reveal_is_not_help(launch):
    game = begin(launch(), opening=None)
    game.keys("h")
    assert "always safe" in game.text() and "Assisted" not in game.text()


def test_a_hint_links_to_its_lesson_and_returns_to_the_paused_game(launch):
    game = begin(launch())
    game.keys("h")
    while not game.scene.hints.shown.last:
        game.keys("h")
    before = position(game)
    game.press("hint:lesson")
    assert game.route == "lesson"
    game.wait(60)
    game.keys("escape")
    assert (game.route, position(game), game.find("timer").reading()[0]) == ("play", before, "000")


def test_the_odds_follow_the_board_and_ignore_flags(launch):
    game = practise(launch(), *ONE_TWO_ONE)
    game.play("flag", 0, 0)
    game.press("odds")
    assert game.board.decorations.odds[0] == [0, 1, 0, 1, 0]
    game.play("reveal", 0, 2)
    assert game.board.decorations.odds[0] == [0, 1, None, 1, 0]
    game.keys("o")
    assert game.board.decorations.odds is None


def test_only_a_certain_square_shows_as_0_or_100():
    assert list(map(whole_percent, (0.0, 1e-12, 0.5, 1 - 1e-12, 1.0))) == [0, 1, 50, 99, 100]


@pytest.mark.parametrize("device", DEVICES)
def test_pencil_marks_show_what_they_satisfy_or_break_and_open_nothing(launch, device):
    game = practise(launch(device=device), *ONE_TWO_ONE)
    game.press("pencil")
    game.play("flag", 0, 2)
    assert set(game.board.decorations.satisfied) == {(1, 1), (1, 3)}
    game.play("reveal", 0, 1)
    game.play("reveal", 0, 3)
    assert "That breaks c2." in game.text()
    game.press("pencil:done")
    assert (
        not game.board.decorations.marks
        and not game.board.decorations.satisfied
        and game.board.game.moves_made == 0
    )


def test_the_pencil_is_not_help(launch):
    game = begin(launch())
    game.keys("i")
    game.play("flag", *covered(game, ".")[0])
    game.keys("escape")
    game.clear_board()
    assert records(game)[0].sets_times


def test_space_peeks_only_with_cheating_allowed_and_only_while_held(launch):
    for allowed in (False, True):
        game = begin(launch(allow_cheating=allowed))
        mine = covered(game, "*")[0]
        game.mouse("move", game.pos_of(*mine))
        game.key_event("space", True)
        game.frame()
        assert game.board.decorations.peeked == ((mine, ord("*")) if allowed else None)
        game.key_event("space", False)
        game.frame()
        assert game.board.decorations.peeked is None and ("Not recorded" in game.text()) == allowed


def test_a_peeked_game_never_enters_the_records_even_with_the_option_off_again(launch):
    game = begin(launch(device="touch", allow_cheating=True))
    game.press("mode:peek")
    game.tap(game.pos_of(*covered(game, "*")[0]))
    assert game.board.decorations.peeked and game.board.game.status == "playing"
    game = launch(allow_cheating=False)
    game.press("continue")
    game.clear_board()
    assert game.find("face").reading() == "pirate" and records(game) == []


def test_learning_mode_shows_the_mines_at_once_and_the_first_reveal_is_still_safe(launch):
    game = begin(launch(learning_mode=True), opening=None)
    shown = game.board.picture.tiles(dim_finished=False)
    mines = [index for index, cell in enumerate(shown) if cell == seen_through(*b".*")]
    assert len(mines) == 10
    game.play("reveal", *divmod(mines[0], 9))
    assert game.board.game.status == "playing"
    assert all(game.board.game.under[index] == ord("*") for index in mines[1:])
    for key in ("pause", "options", "learning_mode", "back"):
        game.press(key)
    assert max(game.board.picture.tiles(dim_finished=False)) < SEEN_THROUGH
    game.clear_board()
    assert game.find("face").reading() == "pirate" and records(game) == []


def test_a_slow_deal_shows_the_clock_face_keeps_the_window_alive_and_escape_cancels_it(launch):
    game = begin(launch(), "100x100/2800", opening=None, no_guess=True)
    game.key_event("return", True)
    game.frame()
    assert game.find("face").reading() == "clock"
    game.frame(0.2)
    assert "Building a board" in game.text()
    game.keys("escape")
    assert (game.route, game.board.game.status, game.find("face").reading()) == ("play", "ready", "smile")


def test_where_no_board_can_be_made_an_ordinary_one_is_offered(launch):
    game = begin(launch(), "2x2/1", opening=(0, 0), no_guess=True)
    assert "Classic" in game.text()
    game.press("yes")
    assert game.board.game.status == "playing" and not game.scene.session.board.no_guess


def test_a_dense_no_guess_board_is_dealt_and_needs_no_guess(launch):
    game = begin(launch(), "16x16/60", opening=(8, 8), no_guess=True)
    board = game.board.game
    assert board.status == "playing" and game.scene.session.board.no_guess and not game.scene.dialog
    solved = minewise.Game.from_layout(board.layout)
    solved.reveal(8, 8)
    while step := not solved.finished and minewise.hint(solved.position(), 60):
        getattr(solved, step.action)(*step.square)
    assert solved.status == "won"


def test_learning_mode_shows_what_is_under_flags_and_question_marks_and_still_shows_them(launch):
    game = practise(launch(learning_mode=True, marks=True, reduced_motion=True))
    looks = set()
    for square in ((0, 3), (0, 4)):
        for _ in range(3):
            game.play("flag", *square)
            looks.add(pixels(game, game.board.camera.rect_of(square)))
    assert len(looks) == 6
