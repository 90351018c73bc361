"""`minewise serve`, with no browser."""

import contextlib
import gzip
import http.client
import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import MagicMock

import pygame
import pytest
import segno

from minewise.base.resources import LESSONS
from minewise.cli import main
from minewise.web import network, runtime, server
from minewise.web.server import Server
from minewise.web.site import build_site
from tablet import serving

LESSON = """format = 1
id = "corner"
title = "The corner"
[[board]]
grid = "? ? * 1 .\\n? * 2 1 .\\n1 1 1 . .\\n. . . . ."
[[board.step]]
say = "Flag the mine."
flag = "b2"
"""


@pytest.fixture(scope="module")
def site():
    return build_site(None)


@pytest.fixture
def local_runtime(tmp_path):
    folder = tmp_path / "runtime"
    folder.mkdir()
    for name in (*runtime.CORE_FILES, "pygame.whl", "numpy.whl", "private.txt"):
        (folder / name).write_text(name)
    packages = {
        name: {"file_name": f"{file}.whl", "depends": []}
        for name, file in [("pygame-ce", "pygame"), ("numpy", "numpy")]
    }
    (folder / runtime.LOCK_FILE).write_text(json.dumps({"packages": packages}))
    return folder


@contextlib.contextmanager
def served(*options):
    command = [sys.executable, "-m", "minewise", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\n", process.stdout.readline())
            yield process, int(address[1])
        finally:
            process.kill()


def get(port, path, method="GET", **headers):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(
            method, path, headers={name.replace("_", "-"): value for name, value in headers.items()}
        )
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def named(site, ending):
    (name,) = (name for name in site if name.endswith(ending))
    return name


def test_it_serves_on_loopback_what_it_exports_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["serve", "--export", "site"]) == 0
    (tmp_path / "diary.txt").write_text("private")
    exported = files_in(tmp_path / "site")
    script = named(exported, "main.js")
    with served() as (_, port):
        assert get(port, "/?from=home")[2] == exported["index.html"]
        assert {name: get(port, f"/{name}")[2] for name in exported} == exported
        folder = script.partition("/")[0]
        for path in (
            "/diary.txt",
            "/site/index.html",
            f"/{folder}/",
            f"/{folder}/../diary.txt",
            "/%2e%2e/diary.txt",
        ):
            assert get(port, path)[0] == 404
        assert get(port, "/index.html", "PUT")[0] == 501
        _, headers, body = get(port, f"/{script}", Accept_Encoding="gzip")
        assert (headers["Content-Type"], gzip.decompress(body)) == ("text/javascript", exported[script])
        assert get(port, "/", "HEAD")[1]["Cache-Control"] == "no-cache"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send")
@pytest.mark.skipif(
    signal.getsignal(signal.SIGINT) == signal.SIG_IGN, reason="a background job ignores Ctrl+C"
)
def test_ctrl_c_stops_it_quietly():
    with served() as (process, port):
        get(port, "/")
        process.send_signal(signal.SIGINT)
        rest, advice = process.communicate(timeout=60)
    assert (process.returncode, rest) == (0, "")
    assert advice.count("\n") == 1 and "--host 0.0.0.0" in advice


@pytest.fixture
def mock_network(monkeypatch):
    """Adapters, a routing table and a server that are all pretend: no socket is connected or bound."""
    hosts = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 0), "169.254.3.3", "192.168.56.1", "10.0.0.7"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=host) for host in hosts])]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    sockets = MagicMock()
    monkeypatch.setattr(network, "socket", sockets)
    for step in ("server_bind", "server_activate", "serve_forever"):
        monkeypatch.setattr(Server, step, lambda self: None)
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = "10.0.0.7", 50000
    return probe


def test_the_default_routes_address_comes_first_and_finding_it_sends_nothing(mock_network):
    assert network.network_hosts() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]
    assert [call[0] for call in mock_network.method_calls] == ["connect", "getsockname"]
    assert network.socket.socket.call_args.args[1] is network.socket.SOCK_DGRAM
    mock_network.connect.side_effect = OSError("Network is unreachable")
    assert network.network_hosts() == ["192.168.56.1", "10.0.0.7", "172.17.0.1"]


@pytest.mark.skipif(os.name == "nt", reason="there the console is coloured directly")
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_qr_code_is_black_on_white_whatever_the_terminal(mock_network, monkeypatch, capsys, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), encoding))
    assert main(["serve", "--host", "0.0.0.0", "--port", "1234"]) == 0
    lines = written.getvalue().decode().splitlines()
    assert lines[0] == "http://10.0.0.7:1234/" and "firewall" in capsys.readouterr().err
    black = []
    for line in lines[3:]:
        if blocks := re.fullmatch(r"\033\[38;5;231;48;5;16m(.*)\033\[0m", line):
            black += [[block not in lit for block in blocks[1]] for lit in ("█▀", "█▄")]
        else:
            black.append(
                [{"16": True, "231": False}[ground] for ground in re.findall(r"48;5;(\d+)m  ", line)]
            )
    code = [list(map(bool, row)) for row in segno.make(lines[0], micro=False).matrix_iter()]
    assert black[: len(code)] == code


def test_thirty_tablets_at_once_cost_one_compression(monkeypatch):
    data, compress, started = os.urandom(100_000), gzip.compress, []

    def slowly(*arguments):
        started.append(time.sleep(0.1))
        return compress(*arguments)

    monkeypatch.setattr(server.gzip, "compress", slowly)
    with serving({"big.wasm": data}) as running, ThreadPoolExecutor(30) as tablets:
        port = running.server_address[1]
        answers = tablets.map(lambda _: get(port, "/big.wasm", Accept_Encoding="gzip")[2], range(30))
        assert {gzip.decompress(answer) for answer in answers} == {data}
    assert len(started) == 1


def lessons_in(read):
    name = json.loads(re.search(rb'id="site">(.*?)</script>', read("index.html"))[1])["lessons"]
    with zipfile.ZipFile(io.BytesIO(read(name))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture
def teacher(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "corner.toml").write_bytes(LESSON.encode())
    return folder


def test_an_export_holds_the_teachers_lessons_and_nothing_else_of_theirs(teacher, tmp_path, site):
    (teacher / "drafts").mkdir()
    for private in ("marks.csv", ".hidden.toml", "corner.toml.bak", "drafts/next.toml"):
        (teacher / private).write_text("private")
    export = ["serve", "--export", str(tmp_path / "site"), "--lessons", str(teacher)]
    for text in (LESSON, LESSON.replace("The corner", "Mended")):
        (teacher / "corner.toml").write_bytes(text.encode())
        assert main(export) == 0
        exported = files_in(tmp_path / "site")
        assert lessons_in(exported.get) == {"corner.toml": text}
        assert set(exported) == {*site, named(exported, "lessons.zip")}


def test_a_lesson_corrected_while_serving_arrives_and_a_broken_one_does_not(teacher):
    mended, other = LESSON.replace("The corner", "Mended"), LESSON.replace('"corner"', '"other"')
    with served("--lessons", str(teacher)) as (process, port):

        def visit():
            return lessons_in(lambda name: get(port, f"/{name}")[2])

        assert visit() == {"corner.toml": LESSON}
        (teacher / "corner.toml").write_bytes(mended.encode())
        assert visit() == {"corner.toml": mended}
        (teacher / "corner.toml").write_text(mended.replace("b2", "a1"))
        (teacher / "other.toml").write_bytes(other.encode())
        assert visit() == visit() == {"corner.toml": mended, "other.toml": other}
        (teacher / "corner.toml").unlink()
        assert visit() == {"other.toml": other}
        process.kill()
        assert process.stderr.read().count("corner.toml: board 1, step 1") == 1


@pytest.mark.parametrize(
    ("files", "causes"),
    [
        (
            {"a.toml": "title = ", "b.toml": LESSON.replace("b2", "a1")},
            ["a.toml: ", "b.toml: board 1, step 1"],
        ),
        ({"a.toml": LESSON, "b.toml": LESSON}, ["b.toml: a.toml has the same id"]),
        ({"notes.txt": LESSON}, ["holds no lessons"]),
        (None, ["no such folder"]),
    ],
)
def test_unsound_lessons_are_all_named_and_nothing_is_written(tmp_path, capsys, files, causes):
    for name, text in (files or {}).items():
        (tmp_path / "class").mkdir(exist_ok=True)
        (tmp_path / "class" / name).write_text(text)
    assert main(["serve", "--lessons", str(tmp_path / "class"), "--export", str(tmp_path / "site")]) == 1
    said = capsys.readouterr().err
    assert [cause for cause in causes if cause not in said] == [] and not (tmp_path / "site").exists()


def test_a_port_in_use_is_a_one_line_error(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert re.fullmatch(
        r"minewise: cannot serve on 127\.0\.0\.1, port \d+ \(.+\); try .*\n", capsys.readouterr().err
    )


def test_the_default_runtime_is_pyodides_own_at_a_pinned_version(site):
    addresses = re.findall(rb"https?://[^\s\"']+", site["index.html"])
    assert addresses == [b"https://cdn.jsdelivr.net/pyodide/v0.29.5/full/"]
    assert not any("pyodide" in name for name in site)


def test_a_local_runtime_is_bundled_without_what_the_game_does_not_load(local_runtime):
    site = build_site(local_runtime)
    bundled = {name.partition("/")[2] for name in site if name.startswith("runtime-")}
    assert bundled == {*runtime.CORE_FILES, "pygame.whl"}
    assert b"https://" not in site["index.html"] + site["service-worker.js"]


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("pyodide-lock.json", None, "it has no pyodide-lock.json"),
        ("pyodide-lock.json", "{", "lists no pygame-ce wheel"),
        (
            "pyodide-lock.json",
            '{"packages": {"pygame-ce": {"depends": [], "file_name": "../a"}}}',
            "in its own folder",
        ),
        ("pygame.whl", None, "pygame.whl: there is no such file"),
    ],
)
def test_a_bad_runtime_is_refused_before_anything_is_written(
    tmp_path, local_runtime, capsys, file, content, cause
):
    (local_runtime / file).unlink()
    if content:
        (local_runtime / file).write_text(content)
    assert main(["serve", "--runtime", str(local_runtime), "--export", str(tmp_path / "site")]) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_the_archive_has_every_lesson_and_only_the_fonts_in_use(site):
    names = zipfile.ZipFile(io.BytesIO(site[named(site, "game.zip")])).namelist()
    fonts = {name.rpartition("/")[2] for name in names if name.endswith((".ttf", ".otf"))}
    assert fonts == {"NotoSans-Regular.ttf", "NotoSans-Bold.ttf"}
    assert {f"minewise/lessons/{path.name}" for path in LESSONS.glob("*.toml")} < set(names)
    assert "licences/pygame_gui/LICENSE.txt" in names


def test_the_manifests_icons_are_as_large_as_it_says(site):
    icons = json.loads(site["manifest.webmanifest"])["icons"]
    sizes = ["{}x{}".format(*pygame.image.load(io.BytesIO(site[icon["src"]])).get_size()) for icon in icons]
    assert sizes == [icon["sizes"] for icon in icons] == ["192x192", "512x512", "512x512"]


def test_exporting_again_replaces_the_last_export_and_nothing_else(tmp_path, local_runtime, site):
    folder = tmp_path / "site"
    assert main(["serve", "--export", str(folder), "--runtime", str(local_runtime)]) == 0
    (folder / "CNAME").write_text("school.example")
    assert main(["serve", "--export", str(folder)]) == 0
    assert files_in(folder) == site | {"CNAME": b"school.example"}


def test_export_leaves_another_site_or_a_file_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("<h1>Our school</h1>")
    assert main(["serve", "--export", str(tmp_path)]) == 1
    assert "another site's page" in capsys.readouterr().err
    assert main(["serve", "--export", str(tmp_path / "index.html")]) == 1
    assert "cannot be written there" in capsys.readouterr().err
    assert files_in(tmp_path) == {"index.html": b"<h1>Our school</h1>"}
