"""Loading, installing, playing offline, and storage that is shared or missing."""

import contextlib
import io
import os
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from build_runtime import RUNTIME
from minewise.cli import main
from minewise.web import runtime, site
from tablet import COMPILED, Tablet, serving

WATCH_PROGRESS = """window.shares = [];
new MutationObserver(() => shares.push(document.getElementById("progress").value))
  .observe(document, { subtree: true, attributeFilter: ["value"] });"""

WATCH_WRITES = """window.written = [];
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (file) { written.push(file.path); return put.call(this, file); };"""

# The database never answers again, as when the page is gone before it can.
STALL_DATABASE = "() => { IDBFactory.prototype.open = () => ({}); }"

# The player's database cannot be opened for the next `refusals` tries.
REFUSE_DATABASE = """const open = IDBFactory.prototype.open;
IDBFactory.prototype.open = function (name, version) {
  if (name === "minewise" && refusals-- > 0) throw new DOMException("", "UnknownError");
  return open.call(this, name, version);
};"""

STORED_TEXT = """new Promise((done) => {
  indexedDB.open("minewise").onsuccess = ({ target: { result: database } }) => {
    const store = database.transaction("files").objectStore("files");
    store.getAll().onsuccess = ({ target: { result: files } }) => {
      database.close();
      done(Object.fromEntries(files.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)])));
    };
  };
})"""

OLD_BROWSERS = {
    "Safari 16.3": """RegExp = new Proxy(RegExp, { construct(real, [pattern, flags]) {
      if (String(pattern).includes("(?<=")) throw new SyntaxError("invalid group specifier name");
      return new real(pattern, flags);
    } })""",
    "Lockdown Mode": "delete window.WebAssembly",
}

COUNT_BYTECODE = """new Promise((done) => {
  indexedDB.open("minewise-bytecode").onsuccess = ({ target }) => {
    const counting = target.result.transaction("files").objectStore("files").count();
    counting.onsuccess = () => done(counting.result);
  };
})"""


class StaticFiles(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", self.server.caching)
        super().end_headers()

    def do_GET(self):
        if self.server.failure:
            self.send_error(self.server.failure)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def any_host(folder, caching="no-store"):
    """A school's web server. While its `failure` is set, it answers everything with that status."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StaticFiles, directory=folder)) as server:
        server.address, server.caching, server.failure = f"http://127.0.0.1:{server.server_port}", caching, 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def watched_game(new_tab, address):
    """A tab one move into a game, whose page lists each file it stores in `written`."""
    tab = new_tab(device_scale_factor=1)
    tab.page.add_init_script(WATCH_WRITES)
    tab.open(address)
    tab.start_board("beginner", 7)
    tab.tap(tab.point_of(4, 4))
    return tab


def message_on_stopping(tab):
    tab.page.wait_for_function("document.body.dataset.state === 'stopped'")
    return tab.page.get_by_role("status").text_content()


@pytest.mark.parametrize("bundled", [True, False], ids=["bundled runtime", "runtime on another host"])
def test_an_exported_site_installs_and_plays_offline(new_tab, tmp_path, monkeypatch, bundled):
    tab = new_tab(device_scale_factor=1, service_workers="allow")
    tab.page.add_init_script(WATCH_PROGRESS)
    with any_host(tmp_path) as school, any_host(RUNTIME) as distribution:
        monkeypatch.setattr(runtime, "DEFAULT_ADDRESS", distribution.address)
        options = ["--runtime", str(RUNTIME)] if bundled else []
        assert main(["serve", "--export", str(tmp_path / "games" / "minewise"), *options]) == 0
        tab.open(f"{school.address}/games/minewise/")
        shares = tab.page.evaluate("shares")
        assert shares == sorted(shares) and len(set(shares)) > 4
        tab.page.wait_for_function("navigator.serviceWorker.controller")
        faults = tab.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    tab.reload()
    tab.press("level:beginner")
    tab.tap(tab.point_of(4, 4))
    assert tab.ask("game().moves_made") == 1


def test_a_new_release_replaces_the_offline_copy_which_stands_in_for_any_error(
    new_tab, tmp_path, monkeypatch
):
    export = ["serve", "--export", str(tmp_path), "--runtime", str(RUNTIME)]
    tab = new_tab(device_scale_factor=1, service_workers="allow")
    with any_host(tmp_path, caching="max-age=86400") as school:
        assert main(export) == 0
        os.utime(tmp_path / "index.html", (1e9, 1e9))  # The host tells versions apart by whole seconds.
        tab.open(f"{school.address}/")
        tab.page.wait_for_function("navigator.serviceWorker.controller")
        with zipfile.ZipFile(archive := io.BytesIO(site.game_archive()), "a") as release:
            release.writestr("news.py", "RELEASE = 2")
        monkeypatch.setattr(site, "game_archive", archive.getvalue)
        assert main(export) == 0
        tab.page.goto("about:blank")  # A reload would pass the browser's cache by, and a visit does not.
        tab.page.add_init_script("navigator.serviceWorker.oncontrollerchange = () => (window.renewed = true)")
        tab.open(f"{school.address}/")
        assert tab.ask("__import__('news').RELEASE") == 2
        tab.page.wait_for_function(
            "window.renewed && navigator.serviceWorker.controller.state === 'activated'"
        )
        for school.failure in (404, 429, 503):
            assert tab.page.evaluate("fetch('./').then((answer) => answer.status)") == 200
    tab.reload()
    assert tab.ask("__import__('news').RELEASE") == 2
    assert len(tab.page.evaluate("caches.keys()")) == 1


@pytest.mark.parametrize("lost", [".wasm", ".whl", "pyodide.mjs", "game.zip"])
def test_a_failed_download_says_so_and_offers_to_try_again(new_tab, local_site, lost):
    tab = new_tab(device_scale_factor=1)
    with serving({name: data for name, data in local_site.items() if not name.endswith(lost)}) as server:
        tab.page.goto(server.addresses()[0])
        assert "could not be loaded" in message_on_stopping(tab)
        assert tab.page.get_by_role("button", name="Load the game again").is_visible()
        tab.page.close()
    tab.errors.clear()


def test_a_return_visit_compiles_nothing_again_and_a_first_shows_the_logo_at_once(
    new_tab, local_site, address
):
    tab = new_tab(device_scale_factor=1, service_workers="block")  # A device that no other test has used.
    with serving({"index.html": local_site["index.html"]}) as nothing_else_has_come:
        tab.page.goto(nothing_else_has_come.addresses()[0])
        assert tab.page.get_by_role("img", name="Minewise").bounding_box()["width"] > 400
        assert tab.page.get_by_role("progressbar").is_visible()
        tab.errors.clear()
    tab.open(address, cold=True)
    tab.start_board("beginner", 7)
    first = set(tab.ask(COMPILED))
    assert not any("charset_normalizer" in path for path in first)
    assert all(any(part in path for path in first) for part in ("/asyncio/", "/pygame/", "/minewise/"))
    assert any(
        tab.page.evaluate(COUNT_BYTECODE) >= len(first) or tab.page.wait_for_timeout(100) for _ in range(300)
    )
    tab.reload()
    tab.start_board("beginner", 7)
    assert first.isdisjoint(tab.ask(COMPILED))


def test_a_reload_or_a_second_tab_loses_no_move_and_no_time(new_tab, address):
    first = new_tab(device_scale_factor=1)
    first.open(address)
    first.start_board("beginner", 7)
    first.tap(first.point_of(4, 4))
    first.page.wait_for_timeout(600)
    first.page.evaluate(STALL_DATABASE)
    first.long_press(*first.ask("divmod(game().cells.index(b'.'), 9)"))
    state = "game().position(), scene().session.ms"
    position, ms = first.ask(state)
    first.reload()
    first.run("app.scenes.go(routes.PlayRoute()); resumed_at = scene().session.ms")
    first.settle()
    assert first.ask("game().position()") == position and first.ask("resumed_at") >= ms

    first.page.wait_for_timeout(600)
    position, ms = first.ask(state)
    second = Tablet(first.page.context.new_page())
    second.open(address)
    assert "another tab" in message_on_stopping(first)
    second.run("app.scenes.go(routes.PlayRoute()); resumed_at = scene().session.ms")
    second.settle()
    assert second.ask("game().position()") == position and second.ask("resumed_at") >= ms


def test_a_game_that_ends_just_before_a_reload_is_stored_at_the_next_start(watched_game):
    tab = watched_game
    tab.page.evaluate(STALL_DATABASE)
    tab.tap_a_mine()
    tab.reload()
    tab.page.evaluate("minewise.folder.saved")
    written = " ".join(tab.page.evaluate("written"))
    assert "replays" in written and "records" in written
    records = "[(g.won, bool(app.store.records.replay(g.id))) for g in app.store.records.games()]"
    assert tab.ask(records) == [[False, True]] and tab.ask("control('continue') is None")


def test_a_move_writes_only_the_save_and_moved_files_stay_moved(watched_game):
    tab = watched_game
    tab.tap_a_mine()
    # A file that has only just changed is rightly written again, even after a reload.
    tab.page.wait_for_timeout(300)
    tab.page.evaluate("minewise.folder.changed(), minewise.folder.saved")
    tab.reload()
    assert tab.ask("[bool(app.store.records.replay(game.id)) for game in app.store.records.games()]") == [
        True
    ]
    tab.start_board("beginner", 8)
    tab.tap(tab.point_of(4, 4))
    tab.page.evaluate("minewise.folder.saved")
    assert "/minewise/save.jsonl" in (written := tab.page.evaluate("written"))
    assert not any("replays" in path or "records" in path for path in written)

    tab.run("from minewise.storage import backups; backups.clear(app.store.records)")
    files = "{str(p): p.read_text() for p in app.store.disk.home.rglob('*.json*') if p.stem != 'save'}"
    before = tab.ask(files)
    tab.reload()
    assert tab.ask(files) == before
    assert sum("/backups/" in path for path in before) == 2 and tab.ask("app.store.records.games()") == []


def test_an_unexpected_error_hands_over_its_log(new_tab, address):
    tab = new_tab(device_scale_factor=1)
    tab.open(address)
    with tab.page.expect_download() as download:
        tab.run("scene().update = lambda seconds: 1 / 0")
    assert "ZeroDivisionError" in download.value.path().read_text()


@pytest.mark.parametrize("lack", OLD_BROWSERS.values(), ids=OLD_BROWSERS)
def test_a_browser_that_is_too_old_is_told_so_and_loads_no_python(new_tab, address, lack):
    tab, fetched = new_tab(device_scale_factor=1), []
    tab.page.add_init_script(lack)
    tab.page.on("request", lambda request: fetched.append(request.url))
    tab.page.goto(address, wait_until="networkidle")
    assert "16.4 or later" in message_on_stopping(tab) and tab.page.get_by_role("status").is_visible()
    assert not any("runtime-" in url for url in fetched) and tab.page.get_by_role("button").count() == 0


@pytest.fixture
def refusing(new_tab):
    """A new tab whose database can be made to fail."""
    tab = new_tab(device_scale_factor=1)
    tab.page.add_init_script(REFUSE_DATABASE)
    return tab


def visit(tab, address, refusals):
    tab.page.add_init_script(f"window.refusals = {refusals}")
    tab.open(address)


def open_a_square(tab, board):
    tab.start_board("beginner", board)
    tab.tap(tab.point_of(4, 4))
    tab.page.evaluate("minewise.folder.saved")
    return tab.ask("game().position()")


def test_what_the_database_refuses_shows_as_unsaved_until_it_has_been_stored(refusing, address):
    tab = refusing
    visit(tab, address, refusals=10**6)
    position = open_a_square(tab, 7)
    tab.page.get_by_text("This browser is not keeping your games").first.wait_for(state="attached")
    assert tab.ask("app.unsaved")
    tab.page.evaluate("refusals = 0")
    tab.wait_until("not app.unsaved")  # No move is needed for that.
    assert "/minewise/save.jsonl" in tab.page.evaluate(STORED_TEXT)

    visit(tab, address, refusals=2)
    tab.press("continue")
    assert tab.ask("game().position(), app.unsaved") == [position, False]
    tab.page.evaluate("refusals = 10 ** 6")
    tab.long_press(8, 8)
    tab.wait_until("app.unsaved")
    visit(tab, address, refusals=0)
    tab.press("continue")
    assert tab.ask("game().at((8, 8))") == "F"


def test_games_that_could_not_be_read_at_the_start_are_never_overwritten(refusing, address):
    tab = refusing
    visit(tab, address, refusals=0)
    position = open_a_square(tab, 7)
    visit(tab, address, refusals=10**6)
    open_a_square(tab, 8)
    tab.page.evaluate("refusals = 0")
    tab.wait_until("'earlier games' in app.storage_refused")
    warnings = []
    tab.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    tab.reload()
    tab.press("continue")
    assert tab.ask("game().position()") == position and warnings == ["beforeunload"]


def test_an_erased_player_leaves_no_trace_in_the_browsers_storage(refusing, address):
    tab = refusing
    visit(tab, address, refusals=0)
    for key in ("players", "add", *"zoe", "ok"):
        tab.press(key)
    tab.wait_until("route() == 'menu' and services.players.current.name == 'Zoe'")
    tab.run("services.change(long_press_ms=1000)")
    open_a_square(tab, 7)
    tab.tap_a_mine()
    open_a_square(tab, 8)
    tab.press("back")
    folder = tab.ask("str(app.store.disk.home)")
    tab.page.evaluate("minewise.folder.saved")
    assert any(path.startswith(f"{folder}/replays/") for path in tab.page.evaluate(STORED_TEXT))

    for key in ("players", "edit:1", "remove", "yes"):
        tab.press(key)
    tab.settle()
    if tab.ask("route()") == "menu":
        tab.press("players")
    for key in ("erase:0", "yes"):
        tab.press(key)
    tab.page.evaluate("minewise.folder.saved")
    stored = str(tab.page.evaluate(STORED_TEXT)) + tab.page.evaluate("JSON.stringify(localStorage)")
    assert "Zoe" not in stored and folder not in stored


def test_a_file_in_another_encoding_and_hand_edited_options_are_read_in_the_page(new_tab, address):
    tab = new_tab(device_scale_factor=1)
    tab.open(address)
    tab.run("from minewise.base.files import decode")
    for encoding in ("utf-16", "cp1252"):
        assert tab.ask(f"decode('title = \"La lección de mañana\"'.encode({encoding!r}))").endswith('mañana"')
    tab.run("file = app.store.disk.home / 'settings.toml'; file.write_text('# Mine\\n' + file.read_text())")
    tab.run("services.change(long_press_ms=900)")
    assert tab.ask("file.read_text().startswith('# Mine'), '= 900' in file.read_text()") == [True, True]
