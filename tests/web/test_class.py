"""The teacher's page, followed from an empty folder to the table, and a tablet's own data."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from build_runtime import RUNTIME
from minewise.cli import main
from tablet import UPRIGHT

PAGE = (Path(__file__).parents[2] / "docs" / "teachers.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGE)


def press(tab, *keys):
    for key in keys:
        tab.wait_until(f"control({key!r})")
        while not tab.ask(f"pygame.Rect((0, 0), services.pixels).contains(control({key!r}).rect)"):
            tab.page.mouse.move(300, 500)
            tab.page.mouse.wheel(0, 1500)
            tab.frames()
        tab.press(key)


def add_name(tab, name):
    press(tab, "players", "add", *name.lower(), "ok")
    tab.run("services.change(long_press_ms=1000)")


def hand_in(tab, folder):
    with tab.page.expect_download() as download:
        press(tab, "report")
    download.value.save_as(folder / download.value.suggested_filename)


def test_the_teachers_page_leads_to_its_table(new_tab, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()
    Path("class", "corner.toml").write_text(blocks("toml")[0])
    # Only this computer is served, and from the runtime that was built here.
    serve, tabulate = (shlex.split(line.replace("0.0.0.0", "127.0.0.1")) for line in blocks("sh"))
    command = [sys.executable, "-m", *serve, "--port", "0", "--runtime", RUNTIME]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            tab = new_tab(UPRIGHT)
            tab.open(server.stdout.readline().strip())
            add_name(tab, "Ana")
            press(tab, "lessons", "lesson:own/corner")
            tab.long_press(1, 1)
            press(tab, "back", "back")
            add_name(tab, "Ben")
            tab.reload()
            press(tab, "players")
            hand_in(tab, Path("reports"))
            press(tab, "player:1", "lessons")  # Player 1 has the options that the test set.
            hand_in(tab, Path("reports"))
        finally:
            server.kill()
    assert main(tabulate[1:]) == 0
    tables = capsys.readouterr().out, blocks("text")[0]
    printed, promised = (re.sub(r"\d{4}-\d\d-\d\d", "any date", table).splitlines() for table in tables)
    assert printed[0] == promised[0] and len(printed) == len(promised)
    assert all(row.startswith(start.removesuffix("…")) for row, start in zip(printed, promised, strict=True))


def test_cleared_records_are_restored_after_a_reload(new_tab, address):
    tab = new_tab()
    tab.open(address)
    tab.start_board("beginner", 7)
    tab.tap(tab.point_of(4, 4))
    tab.tap_a_mine()
    kept = "[(game, len(app.store.records.replay(game.id).moves)) for game in app.store.records.games()]"
    games = tab.ask(kept)
    press(tab, "back", "records", "more", "clear", "yes")
    tab.reload()
    assert len(games) == 1 and tab.ask(kept) == []
    press(tab, "records", "more", "restore")
    tab.reload()
    assert tab.ask(kept) == games
