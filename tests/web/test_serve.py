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
import zipfile
from types import SimpleNamespace

import pygame
import pytest
import segno

from minewise.base.resources import LESSONS
from minewise.cli import main
from minewise.web import runtime, server
from minewise.web.server import Server
from minewise.web.site import build_site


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
def served():
    command = [sys.executable, "-m", "minewise", "serve", "--port", "0"]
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


def test_open_to_the_network_it_shows_the_likeliest_address_as_a_qr_code(monkeypatch, capsys):
    hosts = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 0), "169.254.3.3", "192.168.1.20"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=host) for host in hosts])]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: adapters)
    for step in ("server_bind", "server_activate", "serve_forever"):  # No port is really opened.
        monkeypatch.setattr(Server, step, lambda self: None)
    assert main(["serve", "--host", "0.0.0.0", "--port", "1234"]) == 0
    code = io.StringIO()
    segno.make("http://192.168.1.20:1234/", micro=False).terminal(code, compact=True)
    assert capsys.readouterr().out == f"http://192.168.1.20:1234/\nhttp://172.17.0.1:1234/\n{code.getvalue()}"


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
