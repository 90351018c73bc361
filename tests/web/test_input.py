"""Two fingers, a trackpad, a Mac's keys and text entry, in Chromium. One page serves them all."""

import pytest

import tablet


@pytest.fixture(scope="module")
def opened(browser, address):
    tab = tablet.Tablet(tablet.new_device(browser, tablet.UPRIGHT, service_workers="block").new_page())
    tab.open(address)
    tab.run("services.change(reduced_motion=True, long_press_ms=350)")
    yield tab
    tab.share_bytecode()
    tab.page.context.close()
    assert tab.errors == []


@pytest.fixture
def tab(opened):
    opened.run("services.change(zooms={})")
    opened.start_board("expert", 1)
    opened.run("from minewise.engine.moves import Move; scene().pane.play(Move('reveal', 8, 15))")
    opened.settle()
    return opened


def mine_in_view(tab):
    mines = "((r, c) for r, row in enumerate(game().layout) for c, under in enumerate(row) if under == '*')"
    return tab.ask(
        f"next(s for s in {mines} if camera().window.inflate(-200, -200).contains(camera().rect_of(s)))"
    )


def test_a_second_finger_off_the_board_or_on_a_button_makes_no_move(tab):
    before = tab.ask("id(game()), game().position()")
    for other in (
        "view().rect.move(0, -4).midtop",
        "control('face').rect.center",
        "control('undo').rect.center",
    ):
        fingers = [tab.point_of(*mine_in_view(tab)), tab.ask(f"in_page({other})")]
        for first, second, wait in ((*fingers, 0), (*fingers[::-1], 450)):
            # Both are sent before the page can run a frame, however slow it is, so the first is never a hold.
            tab.touch("Start", first, second)
            tab.page.wait_for_timeout(wait)
            tab.touch("End", first)
            tab.frames()
            tab.touch("End")
            tab.settle()
            assert tab.ask("id(game()), game().position()") == before
    assert tab.ask("route(), scene().dialog is None, sorted(scene().session.helps)") == ["play", True, []]


def test_a_pinch_with_one_finger_outside_the_frame_zooms(tab):
    size, (x, top) = tab.ask("camera().size, in_page(view().rect.midtop)")
    tab.drag(((x, top - 3), (x, top - 3)), ((x, top + 150), (x, top + 300)))
    tab.settle()
    assert tab.ask("camera().size") > 1.5 * size and tab.ask("game().moves_made") == 1


def test_a_trackpad_pinches_to_zoom_and_scrolls_by_its_own_pixels(tab):
    def wheel(times, **motion):
        x, y = tab.ask("in_page(camera().window.center)")
        # Chromium takes these in device pixels, and gives the page its own.
        motion |= {axis: motion[axis] * tablet.DENSITY for axis in ("deltaX", "deltaY")}
        for _ in range(times):
            tab.devtools.send("Input.dispatchMouseEvent", {"type": "mouseWheel", "x": x, "y": y, **motion})
        tab.frames(3)

    size = tab.ask("camera().size")
    wheel(4, deltaX=0, deltaY=-12, modifiers=2)
    assert tab.ask("camera().size") > 1.3 * size
    x, y = tab.ask("in_page(camera().board.topleft)")
    wheel(5, deltaX=4, deltaY=6)
    assert tab.ask("in_page(camera().board.topleft)") == pytest.approx([x - 20, y - 30], abs=2)


def test_each_cmd_z_undoes_one_move_though_no_keyup_comes(tab):
    tab.run("for col in range(4): scene().pane.play(Move('flag', 0, col))")
    tab.page.keyboard.down("Meta")
    for left in (4, 3):
        press = {
            "type": "rawKeyDown",
            "modifiers": 4,
            "key": "z",
            "code": "KeyZ",
            "windowsVirtualKeyCode": 90,
        }
        tab.devtools.send("Input.dispatchKeyEvent", press)
        tab.page.wait_for_timeout(500)
        tab.frames()
        assert tab.ask("game().moves_made") == left
    tab.page.keyboard.up("Meta")


def test_a_name_is_entered_by_finger_or_with_the_devices_keyboard(tab):
    tab.run("from minewise.scenes.shared.typing_dialogs import AskText; names = []")
    tab.page.evaluate("void (window.prompt = () => null)")  # iOS does this after a move through the history.
    for keys in (["j", "o", "ok"], ["system"]):
        tab.run("scene().open_dialog(AskText('Name', 'old', names.append))")
        for key in keys:
            tab.press(key)
    field = tab.page.get_by_role("textbox", name="Name")
    assert field.input_value() == "old"
    tab.page.keyboard.type("wrong")
    tab.page.keyboard.press("Escape")  # It closes the page's dialog, and leaves the game's open.
    field.wait_for(state="hidden")
    tab.press("system")
    assert field.input_value() == "old"
    tab.page.keyboard.type("李 <b>x")
    tab.page.keyboard.press("Backspace")
    tab.page.keyboard.press("Enter")
    tab.wait_until("'李' in words()")
    tab.press("ok")
    tab.run("scene().open_dialog(AskText('Name', 'old', names.append))")
    tab.frames()
    tab.page.keyboard.type("Was")
    tab.page.keyboard.press("Enter")
    tab.frames()
    assert tab.ask("names") == ["Jo", "李 <b>", "Was"]
