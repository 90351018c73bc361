"""Compile each module once, however many visits load it.

Most of Pyodide's start-up is compiling source, its own library's above all. The page installs this file as
`sitecustomize`, so that it runs before any of that, and keeps FOLDER between visits. So it may import only
what is built into Python.
"""

import _frozen_importlib_external as file_imports
import _imp
import marshal
import sys
import zipimport

FOLDER = "/bytecode"
_BYTECODE_VERSION = int.from_bytes(file_imports.MAGIC_NUMBER, "little")


def _nothing() -> None:
    pass


class Cache:
    def __init__(self, folder: str) -> None:
        self.compiled: list[str] = []  # During this visit.
        self.on_write = _nothing
        self._folder = folder

    def compile(self, source: bytes, path: str, mode: str, **options: int) -> object:
        """Stands in for the built-in. A kept file is used only for the very source that it was made from."""
        if not isinstance(source, bytes):
            return compile(source, path, mode, dont_inherit=True)
        kept, stamp = f"{self._folder}/{path.replace('/', ' ')}", _imp.source_hash(_BYTECODE_VERSION, source)
        try:
            with open(kept, "rb") as file:
                if file.read(len(stamp)) == stamp:
                    return marshal.loads(file.read())
        except (OSError, EOFError, ValueError, TypeError):
            pass
        code = compile(source, path, mode, dont_inherit=True)
        self.compiled.append(path)
        with open(kept, "wb") as file:
            file.write(stamp + marshal.dumps(code))
        self.on_write()
        return code


if sys.platform == "emscripten":
    cache = Cache(FOLDER)
    # Both importers call `compile` by name. Python's own .pyc files go by the clock, and never into a zip.
    for importer in (file_imports, zipimport):
        vars(importer)["compile"] = cache.compile
