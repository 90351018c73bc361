"""What a game says at its end, and what it shows a player who is still being taught."""

import pytest

from minewise.coach.next import next_step
from minewise.skills import lesson_of
from playing import DEVICES, begin, covered, lose, position, practise, records

ONE_TWO_ONE = (".*.*.", ".....", "....."), (".....", "11211", "00000")
FIFTY_FIFTY = ("*.", "..", ".."), ("..", "11", "00")
QUESTION = "Can you find a safe square?"


def lose_slowly(game, board=ONE_TWO_ONE, square=(0, 1)):
    practise(game, *board).play("flag", 0, 1)
    game.play("flag", 0, 1)
    game.wait(5)
    game.play("reveal", *square)
    game.wait(1.5)
    assert game.board.game.status == "lost" and QUESTION not in game.text()
    return game


def follow_the_course(game, *lessons):
    game.services.progress.add("course", following=True)
    for lesson in lessons:
        game.services.progress.add("lesson", lesson=lesson, stars=3)
    return game


@pytest.mark.parametrize("device", DEVICES)
def test_a_loss_asks_and_tells_only_when_the_player_wants_it(launch, device):
    game = lose_slowly(launch(device=device))
    exploded = position(game)
    assert "A mistake." in game.text() and game.board.decorations.beat.squares == ((0, 1),)
    game.press("verdict:find")
    assert QUESTION in game.text() and not game.board.decorations.marks
    assert position(game) == list(ONE_TWO_ONE[1])
    game.play("reveal", 0, 3)
    assert "Try another" in game.text() and position(game)[0] == "....."
    game.play("reveal", 0, 2)
    assert "Yes!" in game.text() and game.board.decorations.beat.squares == ((0, 2),)
    game.press("beat:next")
    assert position(game) == exploded
    game.press("verdict:show")
    assert position(game)[0] == "....." and (0, 1) in game.board.decorations.beat.squares
    while game.scene.loss.covered:
        game.press("beat:next")
    assert position(game) == exploded and "A mistake." in game.text()


@pytest.mark.parametrize(
    "size, device", [((1280, 800), "mouse"), ((768, 1024), "touch"), ((390, 664), "touch")]
)
def test_the_mines_and_figures_stay_through_the_presses_that_follow_a_loss(launch, size, device):
    game = begin(launch(size, device), "expert", number=3)
    game.wait(5)
    modes = [mode.rect.center for key in ("reveal", "flag", "chord") if (mode := game.find(f"mode:{key}"))]
    assert bool(modes) == (device == "touch")
    session, safe = game.scene.session, covered(game, ".")[:3]
    game.play("reveal", 2, 5)
    exploded = position(game)
    for pos in modes:
        game.tap(pos)
    for square in safe:
        (game.tap if modes else game.click)(game.pos_of(*square))
    game.keys("return", "f", "c", "e")
    game.wait(30)
    assert game.scene.session is session and position(game) == exploded
    assert "".join(exploded).count("*") >= 98 and "cleared" in game.text()
    assert (
        game.scene.loss.look.verdict.headline.text
        == "A mistake. The numbers proved that this square was a mine."
    )


def test_show_me_in_the_question_proves_a_safe_square(launch):
    game = lose_slowly(launch())
    game.press("verdict:find")
    game.press("beat:next")
    told = game.scene.pane.controller.aid.beats
    safe = {square for mark in told[-1].marks if mark.role == "safe" for square in mark.squares}
    assert safe and safe <= {(0, 0), (0, 2), (0, 4)}


def test_a_poor_guess_is_not_blamed_before_guessing_is_taught(launch):
    board = ("....", ".*..", "....", "...*"), ("1...", "....", "....", "....")
    assert "A poor guess" in lose_slowly(launch(), board, (1, 1)).text()
    game = lose_slowly(follow_the_course(launch(), "opening-squares"), board, (1, 1))
    assert "not met yet: Guessing" in game.text() and "poor" not in game.text()


@pytest.mark.parametrize("wait", [0, 2])
def test_a_fast_player_goes_straight_on_to_a_new_board(launch, wait):
    game = begin(launch(), number=3)
    game.wait(5)
    game.play("reveal", 0, 2)
    game.wait(wait)
    game.keys("n")
    game.wait(2)
    assert game.board.game is game.scene.session.game and game.board.game.status == "ready"


def test_a_lucky_guess_does_not_answer_the_question(launch):
    game = lose_slowly(launch(), (("..*..", ".*.*.", ".....", "....."), (".....", *ONE_TWO_ONE[1])), (1, 1))
    game.press("verdict:find")
    game.play("reveal", 0, 0)
    assert "Try another" in game.text() and position(game)[0] == "....."


def test_the_question_changes_nothing_stored_and_undo_returns_to_the_game(launch):
    game = begin(launch(), number=3)
    game.wait(5)
    game.play("reveal", 0, 2)
    log = list(game.scene.session.log)
    game.press("verdict:find")
    game.play("flag", 8, 0)
    assert QUESTION in game.text()
    assert game.scene.session.log == log and [record.outcome for record in records(game)] == ["lost"]
    game.press("undo")
    assert game.board.game is game.scene.session.game and game.board.game.status == "playing"


def test_a_fatal_chord_is_traced_to_its_wrong_flag(launch):
    game = practise(launch(), ("*...", "....", "...*"))
    for move in (("reveal", 1, 1), ("flag", 0, 1), ("chord", 1, 1)):
        game.play(*move)
        game.wait(5)
    beat = game.board.decorations.beat
    assert beat.text.endswith("This flag was wrong, so the chord revealed this mine.")
    assert set(beat.squares) == {(0, 0), (0, 1)} and "This flag (b1" in "".join(game.host.said)


@pytest.mark.parametrize("device", DEVICES)
def test_a_safe_square_under_a_wrong_flag_answers_the_question_and_is_explained(launch, device):
    game = practise(launch(device=device), *ONE_TWO_ONE)
    for move in (("reveal", 0, 4), ("flag", 0, 0), ("chord", 1, 0)):
        game.play(*move)
        game.wait(5)
    game.press("verdict:find")
    game.play("reveal", 0, 0)
    assert "Yes!" in game.text() and "its flag was wrong" in game.text()
    why = game.scene.pane.controller.aid.beats[-1]
    assert any(mark.role == "safe" and (0, 0) in mark.squares for mark in why.marks)


def test_bad_luck_asks_nothing(launch):
    game = lose_slowly(launch(), FIFTY_FIFTY, (0, 0))
    assert "Bad luck" in game.text() and not game.find("verdict:find")


def test_an_idea_not_yet_met_is_named_and_linked_and_never_blamed(launch):
    game = lose_slowly(follow_the_course(launch(), "opening-squares"))
    assert "not met yet" in game.text() and "mistake." not in game.text()
    game.press("verdict:lesson")
    assert game.route == "lesson" and "1-2" in game.scene.title()


def test_a_hurried_click_on_a_plain_mine_is_called_a_slip(launch):
    game = practise(launch(), ("..*", "...", "*.."), ("01.", "121", "..."))
    game.play("reveal", 0, 2)
    assert "slip of the hand" in game.text() and not game.find("verdict:find")


@pytest.mark.parametrize("size", [(1280, 800), (768, 1024), (360, 640)])
@pytest.mark.parametrize("end", [lose, lambda game: game.clear_board()])
def test_every_ending_offers_next(launch, size, end):
    game = begin(launch(size))
    end(game)
    game.press("next")
    assert game.route in ("lesson", "train")


def test_the_figures_are_behind_the_card_and_each_explains_itself(launch):
    game = begin(launch())
    game.click(game.pos_of(4, 4))
    game.wait(10)
    game.clear_board()
    (record,) = records(game)
    efficiency = f"{record.bbbv / (record.moves + 1):.0%}"
    assert f"{record.moves + 1} clicks on a {record.bbbv}-click board (3BV)" in game.text()
    assert "divided" not in game.text()
    game.press("figures")
    assert f"Efficiency\n{efficiency}\nThe clicks that the board takes" in game.text()


def test_controls_and_figures_appear_as_they_are_taught(launch):
    def controls(*lessons):
        game = begin(follow_the_course(launch(device="touch"), *lessons))
        keys = {key for key in ("counter", "mode:flag", "mode:chord", "undo") if game.find(key)}
        game.press("more")
        keys |= {key for key in ("odds", "pencil") if game.find(key)}
        game.press("close")
        game.clear_board()
        return keys | {"3BV"} if "3BV" in game.text() else keys

    assert controls("opening-squares") == set()
    assert controls("flags") == {"counter", "mode:flag"}
    assert controls("efficiency") == {
        "counter",
        "mode:flag",
        "mode:chord",
        "undo",
        "odds",
        "pencil",
        "3BV",
    }


@pytest.mark.parametrize("option, said", [(True, "ahead"), (False, None)])
def test_live_pace_is_measured_against_the_best_game(launch, option, said):
    game = begin(launch(live_pace=option))
    game.wait(20)
    game.clear_board()
    begin(game).play("reveal", *covered(game, ".")[0])
    meter = game.find("pace")
    assert (meter and meter.spoken().split()[-1]) == said
    if meter:
        game.wait(60)
        game.play("reveal", *covered(game, ".")[0])
        assert "behind" in meter.spoken()


def test_an_open_hint_follows_a_change_of_language(launch):
    game = begin(launch())
    game.keys("h")
    game.keys("h")
    english = game.scene.hints.shown.beat
    for key in ("options", "tab:comfort", "language:es", "back"):
        game.press(key)
    game.settle()
    spanish = game.scene.hints.shown.beat
    assert spanish.marks == english.marks and spanish.text != english.text and spanish.text in game.text()


# The 2s are a 1-1 only once the mine that they share is subtracted.
BEHIND_A_MINE = ("*..*", "....", "*..."), ("....", "2211", ".100")


@pytest.mark.parametrize("lessons, fair", [(["one-one"], False), (["one-one", lesson_of("reduction")], True)])
def test_subtracting_is_an_idea_of_its_own_in_a_loss_and_its_review(launch, lessons, fair):
    game = follow_the_course(launch(), "opening-squares", "all-mines", "all-safe", *lessons)
    lose_slowly(game, BEHIND_A_MINE, (0, 3))
    assert bool(game.find("verdict:find")) == fair != ("not met yet: Subtracting" in game.text())
    if not fair:
        game.press("verdict:lesson")
        assert game.scene.run.lesson.id == lesson_of("reduction")
    game.go("review", replay=game.app.scenes.opened[1].scene.session.replay())
    assert ("not met yet: Subtracting" in game.text()) != fair


def test_on_a_phone_next_takes_in_the_game_that_has_just_ended(launch):
    game = launch((390, 664), "touch")
    begin(game, number=3).wait(5)
    game.play("reveal", 0, 2)
    game.frame()
    step = next_step(game.services.progress, game.services.wall_clock())
    assert step.kind == "train" and f"Next: {step.title}" in game.text()
