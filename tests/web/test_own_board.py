"""A screenshot, brought to the page on a tablet."""

from playing import photograph
from tablet import UPRIGHT


def test_a_picture_is_picked_a_square_is_mended_and_a_hint_is_given(launch, new_tab, address, tmp_path):
    path = tmp_path / "shot.png"
    own = photograph(launch(), path)
    tab = new_tab(UPRIGHT)
    tab.open(address)

    def pick(file):
        with tab.page.expect_file_chooser() as chooser:
            tab.press("pick")
        chooser.value.set_files(file)

    tab.press("editor")
    pick({"name": "cut.png", "mimeType": "image/png", "buffer": path.read_bytes()[:9000]})
    tab.wait_until("'cut.png: this picture is cut short' in words()")
    tab.press("back")
    pick(path)
    tab.wait_until(f"route() == 'editor' and game().position() == {own}")
    assert tab.ask("__import__('os').listdir()") == []

    row, col = divmod("".join(own).index("1"), 9)
    for paint, clashes in (("8", True), ("1", False)):
        tab.press(f"paint:{paint}")
        tab.tap(tab.point_of(row, col))
        tab.wait_until(f"game().at(({row}, {col})) == '{paint}' and bool(scene().pane.clash) == {clashes}")
    if tab.ask("control('confirm') is not None"):
        tab.press("confirm")
    for key in ("hint", "ok"):
        tab.press(key)
    tab.wait_until("control('beat:next') and scene().pane.advice.kind == 'certain'")
