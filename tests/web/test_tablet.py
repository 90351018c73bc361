"""The whole game in Chromium with touch emulation, at twice the density, sideways and upright."""

import pytest

import minewise
from tablet import SIDEWAYS, UPRIGHT

both_ways = pytest.mark.parametrize("size", [SIDEWAYS, UPRIGHT], ids=["sideways", "upright"])


def squares(layout, kind):
    return [(r, c) for r, row in enumerate(layout) for c, square in enumerate(row) if square == kind]


@both_ways
def test_the_first_lesson_is_finished_by_touch_and_its_stars_survive_a_reload(new_tab, address, size):
    tab = new_tab(size)
    tab.open(address)
    tab.press("welcome:learn")
    tab.wait_until("route() == 'lesson' and scene().attempt")
    tab.page.get_by_text("tap").first.wait_for(state="attached")
    for _ in range(60):
        if tab.ask("scene().ended"):
            break
        if tab.ask("bool(control('next'))"):
            tab.press("next")
            continue
        named, layout, position = tab.ask("scene().attempt.goal.squares, game().layout, game().position()")
        covered = squares(position, ".")
        wanted = map(tuple, named) if named else squares(layout, ".") if layout else covered
        tab.tap(tab.point_of(*next(square for square in wanted if square in covered)))
    tab.reload()
    earned = "[(event['lesson'], event['stars']) for event in services.progress.events('lesson')]"
    assert tab.ask(earned) == [["opening-squares", 3]]


@both_ways
def test_a_board_is_won_by_taps_and_long_presses_and_the_record_survives_a_reload(new_tab, address, size):
    tab = new_tab(size)
    tab.open(address)
    tab.run("services.change(reduced_motion=True)")
    tab.press("level:beginner")
    for key in ("more", "number", "7", "ok"):
        tab.press(key)
    tab.tap(tab.point_of(4, 4))
    layout = minewise.deal(9, 9, 10, 7, (4, 4))
    assert tab.ask("game().layout") == layout
    for mine in squares(layout, "*")[:3]:
        tab.long_press(*mine)
    assert tab.ask("game().mines_left, game().moves_made") == [7, 4]
    for square in squares(layout, "."):
        if tab.ask(f"game().at({square})") == ".":
            tab.tap(tab.point_of(*square))
    assert tab.ask("game().status") == "won"
    tab.page.get_by_text("You won!").wait_for(state="attached")

    tab.reload()
    assert tab.ask("[(game.level, game.won) for game in app.store.records.games()]") == [["beginner", True]]
    assert tab.ask("control('continue') is None")


@both_ways
def test_expert_is_pinched_and_panned_then_continued_after_a_reload(new_tab, address, size):
    tab = new_tab(size)
    tab.open(address)
    tab.press("level:expert")
    x, y = tab.point_of(8, 15)
    tab.tap((x, y))
    position, square = tab.ask("game().position(), camera().size")
    assert square >= 60 and not tab.ask("camera().scrolls")

    tab.drag(((x - 40, y), (x - 80, y)), ((x + 40, y), (x + 80, y)))
    assert tab.ask("camera().size") == pytest.approx(square * 2, abs=2)
    assert tab.point_of(8, 15) == pytest.approx((x, y), abs=4)
    tab.drag(((x, y), (x - 120, y + 60)))
    assert tab.point_of(8, 15) == pytest.approx((x - 120, y + 60), abs=5)
    assert tab.ask("game().position()") == position
    assert tab.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]

    tab.reload()
    tab.press("continue")
    assert tab.ask("game().position(), game().can_undo") == [position, True]
    assert tab.ask("camera().size") == pytest.approx(square * 2, abs=3)


def test_a_game_begun_on_one_tablet_goes_on_on_another(new_tab, address, tmp_path):
    first = new_tab(device_scale_factor=1)
    first.open(address)
    first.press("level:beginner")
    first.long_press(0, 0)
    first.tap(first.point_of(4, 4))
    position = first.ask("game().position()")
    for key in ("back", "options", "tab:data"):
        first.press(key)
    with first.page.expect_download() as download:
        first.press("export")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    first.page.close()

    second = new_tab(device_scale_factor=1)
    second.open(address)
    for key in ("options", "tab:data"):
        second.press(key)
    with second.page.expect_file_chooser() as chooser:
        second.press("import")
    chooser.value.set_files(file)
    second.press("merge")
    second.wait_until("'Imported for' in words()")
    second.reload()
    second.press("continue")
    assert second.ask("game().position()") == position


def test_board_numbers_give_the_same_mines_as_on_the_desktop(new_tab, address):
    tab = new_tab(device_scale_factor=1)
    tab.open(address)
    for deal in (
        "minewise.deal(16, 30, 99, 2**64 - 1, (0, 29))",
        "minewise.deal(100, 100, 2000, 123456789012, (50, 3), opening_move=False)",
        "minewise.deal(16, 30, 99, 42, (8, 15), no_guess=True)",
        "minewise.deal(16, 16, 40, 5, (3, 3), no_guess=True, grade='hard')",
    ):
        assert tab.ask(deal) == eval(deal, {"minewise": minewise})


def test_every_screen_opens_and_the_drill_scheduler_runs(new_tab, address):
    tab = new_tab(device_scale_factor=1)
    tab.open(address)
    tab.run("services.change(reduced_motion=True)")
    for key in (
        "custom",
        "practice",
        "daily",
        "rush",
        "lessons",
        "records",
        "players",
        "options",
        "help",
    ):
        tab.press(key)
        assert tab.ask("route()") != "menu"
        while tab.ask("route()") != "menu":
            tab.page.keyboard.press("Escape")
            tab.frames()
    tab.run("app.scenes.go(routes.TrainRoute())")
    tab.settle()
    tab.run("import fsrs; card, _ = fsrs.Scheduler().review_card(fsrs.Card(card_id=0), fsrs.Rating.Good)")
    assert tab.ask("card.due > card.last_review")
