"""Build a local browser runtime: Pyodide with a pygame-ce wheel, laid out like Pyodide's own distribution.

It is for tests and for classrooms with no internet: `minewise serve --runtime build/runtime`.
It needs Debian, with micromamba and npm on the PATH. Each finished step is kept, and not repeated.
"""

import argparse
import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from minewise.web.runtime import CORE_FILES, LOCK_FILE, PYODIDE_VERSION

BUILD = Path(__file__).resolve().parent.parent / "build"
RUNTIME = BUILD / "runtime"

DEBIAN_SOURCES = ("libsdl2", "libsdl2-image", "libsdl2-mixer", "libsdl2-ttf", "freetype", "harfbuzz")
CYTHON = "cython==3.1.4"
# Pyodide is built with these, and a module that it loads must agree.
ABI_FLAGS = ("-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm")
COMPILE_FLAGS = ("-O2", "-w", "-DNDEBUG", "-sUSE_SDL=0", "-fwrapv-pointer")
OLD_C_FLAGS = ("-Wno-incompatible-function-pointer-types", "-Wno-incompatible-pointer-types")
SDL_WANTED = re.compile(
    r"[\w.]+(/(emscripten|dummy|disk|dlopen|generic|software|opengles2|yuv2rgb))?|timer/unix"
)
SDL_UNWANTED = re.compile(r"test|main|libm|hidapi|(locale|misc|loadso)/dummy")
FREETYPE_PARTS = {
    "base": "ftbase ftbbox ftbitmap ftdebug ftglyph ftinit ftmm ftstroke ftsynth ftsystem",
    "cache": "ftcache",
    "gzip": "ftgzip",
    **{part: part for part in ("autofit", "psnames", "raster", "sfnt", "smooth", "truetype")},
}
FREETYPE_MODULES = re.compile(r"autofit_|tt_driver|psnames_|sfnt_|ft_smooth_|ft_raster1_")
# pip asks a source archive's build backend for its name, and pygame-ce's would compile everything to answer.
QUICK_BACKEND = """
import os, shutil
def prepare_metadata_for_build_wheel(folder, config_settings=None):
    os.mkdir(f"{folder}/source.dist-info")
    shutil.copy("PKG-INFO", f"{folder}/source.dist-info/METADATA")
    return "source.dist-info"
"""

Unit = tuple[Path, list[str]]  # A source file and its own flags.


def run(*command: str | Path, cwd: Path, **variables: str) -> str:
    done = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))}\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
    return done.stdout


def step(folder: Path, recipe: object, make: Callable[[Path], object]) -> Path:
    """Fill a folder, unless it was already filled from the same recipe."""
    stamp = folder / ".recipe"
    if not stamp.exists() or stamp.read_text() != repr(recipe):
        print(f"Making {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(repr(recipe))
    return folder


def only(folder: Path, pattern: str) -> Path:
    (path,) = folder.glob(pattern)
    return path


def unpack(folder: Path, pattern: str) -> None:
    for archive in list(folder.glob(pattern)):
        run("tar", "--no-same-owner", "-xf", archive, cwd=folder)


def fetch_pyodide(folder: Path) -> None:
    run("npm", "pack", f"pyodide@{PYODIDE_VERSION}", cwd=folder)
    unpack(folder, "*.tgz")


def fetch_debian_sources(folder: Path) -> None:
    """Uses this machine's mirrors, with package lists of its own, so the system's are left alone."""
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    fields = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
    known = run("apt-get", "indextargets", "--no-release-info", "--format", fields, cwd=folder).splitlines()
    wanted = sorted({line for line in known if line.endswith((f" {release} main", f" {release} universe"))})
    (folder / "sources.list").write_text("\n".join(wanted) + "\n")
    (folder / "lists" / "partial").mkdir(parents=True)
    places = {
        "Etc::SourceList": "sources.list",
        "Etc::SourceParts": "-",
        "State::Lists": "lists",
        "Cache": ".",
    }
    apt = ["apt-get", *(f"-oDir::{name}={folder / place}" for name, place in places.items())]
    run(*apt, "update", cwd=folder)
    run(*apt, "source", "--download-only", *DEBIAN_SOURCES, cwd=folder)
    unpack(folder, "*.orig.tar.?z")


def fetch_pygame(folder: Path, version: str, python: Path) -> None:
    run(python, "-m", "pip", "install", "--target", "tools", CYTHON, cwd=folder)
    (folder / "tools" / "mesonpy.py").write_text(QUICK_BACKEND)
    download = ("download", "--no-deps", "--no-build-isolation", "--no-binary", "pygame-ce")
    tools = str(folder / "tools")
    run(python, "-m", "pip", *download, f"pygame-ce=={version}", cwd=folder, PYTHONPATH=tools)
    unpack(folder, "*.tar.gz")
    for module in ("audio", "mixer", "sdl2", "video"):
        source = only(folder, f"*/src_c/cython/pygame/_sdl2/{module}.pyx")
        names = ("--module-name", f"pygame._sdl2.{module}", "-o", f"{module}.c")
        run(python, "-m", "cython", "-3", source, *names, cwd=folder, PYTHONPATH=tools)


def write_python_headers(folder: Path, toolchain: Path, pyodide: Path) -> None:
    """npm's Pyodide has no C headers. CPython's serve, once configured as Pyodide says that it was."""
    shutil.copytree(only(toolchain, "include/python3.*"), folder)
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as library:
        (name,) = (name for name in library.namelist() if name.startswith("_sysconfigdata"))
        configured = dict(re.findall(r"'(\w+)': ([1-9]\d*)[,}]", library.read(name).decode()))
    header = folder / "pyconfig.h"
    macros = sorted(set(re.findall(r"#\s*(?:define|undef) (\w+)", header.read_text())))
    lines = [f"#define {macro} {configured[macro]}\n" for macro in macros if macro in configured]
    header.write_text("#pragma once\n#define _GNU_SOURCE 1\n" + "".join(lines))


def library_units(debian: Path, generated: Path) -> Iterator[Unit]:
    """SDL and its companions, with only the formats that Minewise loads: SVG, WAV and TTF."""
    sdl, image, mixer, ttf = (only(debian, f"SDL2{part}-2*") for part in ("", "_image", "_mixer", "_ttf"))
    freetype, harfbuzz = only(debian, "freetype-2*"), only(debian, "harfbuzz-*")
    yield harfbuzz / "src/harfbuzz.cc", ["-O1", "-fignore-exceptions", "-DHB_TINY", "-DHAVE_FREETYPE"]
    for source in sorted((sdl / "src").rglob("*.c")):
        folder = source.parent.relative_to(sdl / "src").as_posix()
        if SDL_WANTED.fullmatch(folder) and not SDL_UNWANTED.match(folder):
            yield source, []
    yield from ((source, ["-DLOAD_SVG", "-DLOAD_BMP"]) for source in sorted(image.glob("IMG*.c")))
    for source in sorted((mixer / "src").rglob("*.c")):
        if source.parent.name in ("src", "codecs"):
            yield source, ["-DMUSIC_WAV", f"-I{mixer}/src", f"-I{mixer}/src/codecs"]
    yield ttf / "SDL_ttf.c", ["-DTTF_USE_HARFBUZZ=1", f"-I{harfbuzz}/src"]
    modules = (freetype / "include/freetype/config/ftmodule.h").read_text().splitlines(keepends=True)
    (generated / "modules.h").write_text("".join(filter(FREETYPE_MODULES.search, modules)))
    flags = ["-DFT2_BUILD_LIBRARY", f'-DFT_CONFIG_MODULES_H="{generated}/modules.h"']
    for part, names in FREETYPE_PARTS.items():
        yield from ((freetype / "src" / part / f"{name}.c", flags) for name in names.split())


def pygame_units(pygame: Path, headers: Path) -> Iterator[Unit]:
    """In a browser, all of pygame is one module: base.c includes nearly all the rest."""
    sources = only(pygame, "*/src_c")
    version = run(sys.executable, "buildconfig/get_version.py", "--macros", cwd=sources.parent).split()
    flags = ["-DBUILD_STATIC=1", *version, f"-I{headers}", f"-I{sources}", f"-I{sources}/include"]
    for name in ("base.c", "bitmask.c", "rotozoom.c", "SDL_gfx/SDL_gfxPrimitives.c"):
        yield sources / name, flags
    yield from ((source, [*flags, "-O1"]) for source in sorted(pygame.glob("*.c")))


def link_module(folder: Path, units: Iterable[Unit], debian: Path, toolchain: Path) -> Path:
    includes = [f"-I{path}" for pattern in ("SDL2*/", "*/include") for path in sorted(debian.glob(pattern))]
    path = f"{toolchain / 'bin'}{os.pathsep}{os.environ['PATH']}"

    def compile_unit(number: int, unit: Unit) -> str:
        source, flags = unit
        common = (*ABI_FLAGS, *COMPILE_FLAGS, *OLD_C_FLAGS, *includes)
        run("emcc", "-c", *common, *flags, source, "-o", f"{number}.o", cwd=folder, PATH=path)
        return f"{number}.o"

    run("embuilder", "--pic", "build", "sysroot", "libhtml5", cwd=folder, PATH=path)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(compile_unit, *zip(*enumerate(units), strict=True)))
    side_module = ("-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_PyInit_base", "-sWASM_BIGINT", "-Wl,-Bsymbolic")
    # Above -O1 the link runs wasm-opt, and conda-forge's is too old for this compiler.
    run("emcc", "-O1", *ABI_FLAGS, *side_module, *objects, "-lhtml5", "-o", "base.so", cwd=folder, PATH=path)
    return folder / "base.so"


def write_wheel(wheel: Path, source: Path, module: Path, debian: Path) -> None:
    name, version, *tag = wheel.stem.split("-")
    package = source / "src_py"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for pattern in ("*.py", "*.ttf", "pygame_icon.bmp", "_sdl2/*.py"):
            for path in sorted(package.glob(pattern)):
                archive.write(path, Path("pygame", path.relative_to(package)))
        archive.write(module, "pygame/base.so")
        about = f"{name}-{version}.dist-info"
        archive.write(source / "PKG-INFO", f"{about}/METADATA")
        archive.write(only(source, "docs/LGPL.txt"), f"{about}/licenses/LGPL.txt")
        for pattern in ("SDL2*/LICENSE.txt", "freetype-*/docs/FTL.TXT", "harfbuzz-*/COPYING"):
            for path in sorted(debian.glob(pattern)):
                archive.write(path, f"{about}/licenses/{path.relative_to(debian)}")
        archive.writestr(
            f"{about}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {'-'.join(tag)}\n"
        )


def build(target: Path, work: Path) -> None:
    # Pyodide's own list of packages says which compiler, Python and pygame-ce go with it.
    pyodide = step(work / "pyodide", PYODIDE_VERSION, fetch_pyodide) / "package"
    lock = json.loads((pyodide / LOCK_FILE).read_text())
    entry = lock["packages"]["pygame-ce"]
    emscripten = lock["info"]["platform"].removeprefix("emscripten_").replace("_", ".")
    tools = (f"emscripten={emscripten}", f"python={lock['info']['python'].rpartition('.')[0]}", "pip")
    create = ("micromamba", "create", "--yes", "--channel", "conda-forge", "--prefix")
    toolchain = step(work / "toolchain", tools, lambda at: run(*create, at / "env", *tools, cwd=at)) / "env"
    debian = step(work / "debian", DEBIAN_SOURCES, fetch_debian_sources)
    version, python = entry["version"], toolchain / "bin" / "python"
    pygame = step(work / "pygame", (version, CYTHON), lambda at: fetch_pygame(at, version, python))

    def compile_all(folder: Path) -> None:
        write_python_headers(folder / "python", toolchain, pyodide)
        units = [*pygame_units(pygame, folder / "python"), *library_units(debian, folder)]
        link_module(folder, units, debian, toolchain)

    module = step(work / "module", recipe(), compile_all) / "base.so"
    for name in CORE_FILES:
        shutil.copyfile(pyodide / name, target / name)
    wheel = target / entry["file_name"]
    write_wheel(wheel, only(pygame, "*/src_c").parent, module, debian)
    entry["sha256"] = hashlib.sha256(wheel.read_bytes()).hexdigest()
    (target / LOCK_FILE).write_text(json.dumps({"info": lock["info"], "packages": {"pygame-ce": entry}}))


def recipe() -> str:
    return f"{PYODIDE_VERSION} {hashlib.sha256(Path(__file__).read_bytes()).hexdigest()}"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if missing := [tool for tool in ("micromamba", "npm", "apt-get", "tar") if not shutil.which(tool)]:
        sys.exit(f"These programs are needed, and are not on the PATH: {', '.join(missing)}")
    step(RUNTIME, recipe(), lambda target: build(target, BUILD / "runtime-parts"))
    print(f"The runtime is in {RUNTIME}")


if __name__ == "__main__":
    main()
