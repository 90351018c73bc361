"""`minewise serve`, with no browser."""

import contextlib
import ctypes
import gzip
import http.client
import io
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import MagicMock

import pygame
import pytest
import segno
import tomlkit

from minewise.base.resources import LESSONS
from minewise.cli import main
from minewise.coach.lessons.loader import load_lesson, parse_lesson
from minewise.commands import serve
from minewise.web import class_lessons, network, runtime, server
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


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_the_qr_code_is_black_on_white_with_the_addresses_under_it(
    mock_network, monkeypatch, capsys, platform
):
    monkeypatch.setattr(
        serve, "sys", SimpleNamespace(platform=platform, stdout=sys.stdout, stderr=sys.stderr)
    )
    monkeypatch.setattr(ctypes, "windll", windows := MagicMock(), raising=False)
    assert main(["serve", "--host", "0.0.0.0", "--port", "1234"]) == 0
    printed = capsys.readouterr()
    first, *drawn, likeliest, second, third = printed.out.splitlines()
    assert first == likeliest == "http://10.0.0.7:1234/" and "firewall" in printed.err
    assert (second, third) == ("http://192.168.56.1:1234/", "http://172.17.0.1:1234/")
    rows = [re.fullmatch(r"\033\[38;5;231;48;5;16m(.*)\033\[0m", line)[1] for line in drawn]
    black = [[block not in lit for block in row] for row in rows for lit in ("█▀", "█▄")]
    code = [list(map(bool, row)) for row in segno.make(first, micro=False).matrix_iter()]
    assert black[: len(code)] == code
    ansi_modes = [call.args[1] & 4 for call in windows.kernel32.SetConsoleMode.call_args_list]
    assert ansi_modes == ([4] if platform == "win32" else [])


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
    """The text of each lesson that a tablet is given, by the name of its file."""
    name = json.loads(re.search(rb'id="site">(.*?)</script>', read("index.html"))[1])["lessons"]
    with zipfile.ZipFile(io.BytesIO(read(name))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture
def teacher(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "corner.toml").write_bytes(LESSON.encode())
    return folder


def titles_at(port):
    texts = lessons_in(lambda name: get(port, f"/{name}")[2]).values()
    return [str(parse_lesson(text, "").title) for text in texts]


def exported_lessons(teacher):
    site = teacher.with_name("site")
    assert main(["serve", "--export", str(site), "--lessons", str(teacher)]) == 0
    return lessons_in(files_in(site).get)


def test_an_export_holds_the_teachers_lessons_and_no_other_file_of_theirs(teacher, tmp_path, site):
    (teacher / "drafts").mkdir()
    for private in ("marks.csv", ".hidden.toml", "corner.toml.bak", "drafts/next.toml"):
        (teacher / private).write_text("private")
    for text in (LESSON, LESSON.replace("The corner", "Mended")):
        (teacher / "corner.toml").write_bytes(text.encode())
        assert [parse_lesson(given, "") for given in exported_lessons(teacher).values()] == [
            parse_lesson(text, "")
        ]
        exported = files_in(tmp_path / "site")
        assert set(exported) == {*site, named(exported, "lessons.zip")}
        assert not any(str(tmp_path).encode() in data for data in exported.values())


NOTES = {
    "comment": f"# Samira needs extra help\n{LESSON}",
    "end of a line": LESSON.replace('"b2"', '"b2"  # Samira'),
    "heading": f"For Samira\n```toml\n{LESSON}```",
    "in a grid": LESSON.replace('grid = "', 'GRID = "# Samira\\nHard for Samira\\n'),
    "in a list": LESSON.replace('"b2"', '[\n  "b2",  # Samira\n]'),
    "single brackets": LESSON.replace("[[board]]", "[Board]").replace('grid = "', 'grid = "# Samira\\n'),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_note_or_file_name_of_the_teachers_is_served_or_exported(teacher, encoding):
    (teacher / "corner.toml").unlink()
    for number, text in enumerate(NOTES.values()):
        (teacher / f"{number}-Samira.toml").write_text(text.replace('"corner"', f'"{number}"'), encoding)
    given = exported_lessons(teacher)
    assert "samira" not in str(given).lower()
    assert [parse_lesson(text, "") for text in given.values()] == [
        *map(load_lesson, sorted(teacher.iterdir()))
    ]
    with served("--lessons", str(teacher)) as (_, port):
        assert lessons_in(lambda name: get(port, f"/{name}")[2]) == given


def test_rewriting_changes_no_shipped_lesson(monkeypatch):
    monkeypatch.setattr(class_lessons, "check_job", lambda *_: (step for step in ()))
    lessons = class_lessons.ClassLessons(LESSONS)
    assert lessons.read() == []
    given = [parse_lesson(data.decode(), "") for data in lessons.files.values()]
    assert given == [*map(load_lesson, sorted(LESSONS.glob("*.toml")))] != []


def test_toml_1_1_is_served_as_the_toml_1_0_that_a_tablet_reads(teacher, monkeypatch):
    newer = 'es = {\n  title = "\\x41\\e",\n}\n[[board]]'
    (teacher / "corner.toml").write_text(LESSON.replace("[[board]]", newer))
    with monkeypatch.context() as python_3_15:
        python_3_15.setattr(tomllib, "loads", lambda text: tomlkit.parse(text).unwrap())
        (given,) = exported_lessons(teacher).values()
    assert '[es]\ntitle = "A\\u001b"\n' in given and tomllib.loads(given)["id"] == "corner"


def test_a_lesson_that_would_be_too_large_on_a_tablet_is_refused(teacher, capsys):
    steps = f'[[board.step]]\nsay = "{"é" * 900}"\ndo = "next"\n' * 160
    (teacher / "corner.toml").write_text(LESSON + steps, "cp1252")
    assert main(["check", str(teacher / "corner.toml")]) == 0
    assert main(["serve", "--export", str(teacher.with_name("site")), "--lessons", str(teacher)]) == 1
    assert "corner.toml: larger than the limit" in capsys.readouterr().err


def test_a_site_is_never_exported_around_the_teachers_own_files(teacher, capsys):
    for site in (teacher, teacher.parent):
        assert main(["serve", "--export", str(site), "--lessons", str(teacher)]) == 1
        assert "would be published" in capsys.readouterr().err and not (site / "index.html").exists()


def test_a_lesson_corrected_while_serving_arrives_and_a_broken_one_does_not(teacher):
    mended, other = LESSON.replace("The corner", "Mended"), LESSON.replace('"corner"', '"other"')
    with served("--lessons", str(teacher)) as (process, port):
        assert titles_at(port) == ["The corner"]
        (teacher / "corner.toml").write_text(mended)
        assert titles_at(port) == ["Mended"]
        (teacher / "corner.toml").write_text(mended.replace("b2", "a1"))
        (teacher / "another.toml").write_text(other)
        assert titles_at(port) == titles_at(port) == ["The corner", "Mended"]
        (teacher / "corner.toml").unlink()
        assert titles_at(port) == ["The corner"]
        process.kill()
        assert process.stderr.read().count("corner.toml: board 1, step 1") == 1


def test_a_folder_deleted_while_serving_is_warned_of_and_its_lessons_stay(teacher):
    with served("--lessons", str(teacher)) as (process, port):
        shutil.rmtree(teacher)
        assert titles_at(port) == titles_at(port) == ["The corner"]
        teacher.mkdir()
        assert titles_at(port) == ["The corner"]
        (teacher / "back.toml").write_text(LESSON.replace("The corner", "Back"))
        assert titles_at(port) == ["Back"]
        process.kill()
        said = process.stderr.read()
    assert said.count(f"Warning: {teacher}: there is no such folder") == said.count("holds no lessons") == 1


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


def test_a_port_in_use_says_to_stop_the_other_server_and_what_another_port_costs(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    said = capsys.readouterr().err
    assert re.fullmatch(
        r"minewise: port \d+ is in use\. Stop the other server .* would start empty.*\n", said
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
    assert {"licences/pygame_gui/LICENSE.txt", "tomlkit/api.py", "charset_normalizer/md.py"} < set(names)
    assert not any(name.endswith((".so", ".pyd")) for name in names)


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
