"""The build backend: maturin's, with the native `puyo` added to the wheel.

maturin builds a module or a program, never both. So it is run twice with the same settings, and
the program of the first wheel becomes a script of the second. A Python launcher would do without
this, but would start many times slower.
"""

import os
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]

Settings = Mapping[str, Any] | None

# maturin puts this folder in the wheel if it is there.
DATA = Path("puyochain._native.data")

# It would warn that it is not the backend.
os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with command_as_script(config_settings):
        return maturin.build_wheel(wheel_directory, config_settings)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with command_as_script(config_settings):
        return maturin.build_editable(wheel_directory, config_settings)


@contextmanager
def command_as_script(settings: Settings) -> Iterator[None]:
    shutil.rmtree(DATA, ignore_errors=True)
    arguments = [*maturin.get_maturin_pep517_args(settings), "--bindings", "bin"]
    arguments += ["--manifest-path", "Cargo.toml"]
    try:
        with tempfile.TemporaryDirectory() as folder, static_c_runtime():
            name = maturin.build_wheel(folder, {"maturin.build-args": arguments})
            extract_script(Path(folder, name))
        yield
    finally:
        shutil.rmtree(DATA, ignore_errors=True)


@contextmanager
def static_c_runtime() -> Iterator[None]:
    """Python carries Visual C++'s runtime for its modules, but `puyo.exe` would not find it."""
    flags = f"{os.environ.get('RUSTFLAGS', '')} -C target-feature=+crt-static"
    with patch.dict(os.environ, {"RUSTFLAGS": flags} if sys.platform == "win32" else {}):
        yield


def extract_script(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        [member] = [name for name in archive.namelist() if ".data/scripts/" in name]
        script = DATA / "scripts" / Path(member).name
        script.parent.mkdir(parents=True)
        script.write_bytes(archive.read(member))
        script.chmod(0o755)
