"""What is installed: the command, the stubs, the manual and the example."""

import doctest
import importlib.metadata
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import puyochain

ROOT = Path(__file__).parents[2]


def python(*arguments, cwd):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_command_is_a_native_program_of_the_same_version(puyo, puyo_path):
    assert not Path(puyo_path).read_bytes().startswith(b"#!")
    assert puyo(ROOT / "examples/sample.txt") == "3"
    assert puyo("--version").split()[1] == puyochain.__version__
    assert importlib.metadata.version("puyochain") == puyochain.__version__


def test_the_stubs_match_the_module(tmp_path):
    python(
        "-m",
        "mypy.stubtest",
        "puyochain",
        "--mypy-config-file",
        ROOT / "pyproject.toml",
        cwd=tmp_path,
    )


def test_gymnasium_is_optional(tmp_path):
    without = "import sys; sys.modules['gymnasium'] = None"
    code = f"{without}; import puyochain; print(len(puyochain.Board('RRRR..').chain()))"
    assert python("-c", code, cwd=tmp_path).strip() == "1"


def test_an_old_gymnasium_is_named(tmp_path):
    code = """
import gymnasium
gymnasium.__version__ = "0.29.1"
import puyochain
try:
    gymnasium.make("puyochain/Tsu-v0")
except ImportError as error:
    print(error)
"""
    assert "Gymnasium 1.1 or later, and this is 0.29" in python("-c", code, cwd=tmp_path)


@pytest.mark.parametrize("page", ["python.md", "learning.md"])
def test_the_manual_runs(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    )
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("module", [puyochain, puyochain.versus])
def test_the_docstrings_run(module):
    results = doctest.testmod(module)
    assert results.attempted
    assert not results.failed


def test_the_example_learns():
    example = runpy.run_path(str(ROOT / "python/examples/learn.py"))
    at_random, learned = example["main"](6)
    assert learned > 3 * at_random
