"""Runs the examples of a released manual against today's library, package and command.

    promises.py COMMIT

Run it from the checkout, with today's `puyochain` importable and today's `puyo` on the path.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

# The manual judges wrong programs and checks a pack with a bad puzzle. All else must succeed.
STATUSES = {"wrong.py": 1, "pack.txt": 2}


def blocks(manual: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 0


def rust(manual: str, built: Path) -> Iterator[bool]:
    programs = [Path("examples/beam.rs").read_text()]
    for block in blocks(manual, "rust"):
        body = re.sub(r"^# Ok::.*", "", block, flags=re.MULTILINE)
        programs.append(f"fn main() -> Result<(), Box<dyn std::error::Error>> {{ {body} Ok(()) }}")
    library = ["--extern", f"puyochain={built}/libpuyochain.rlib", "-L", f"{built}/deps"]
    for program in programs:
        Path("example.rs").write_text(program)
        is_built = succeeds("rustc", "--edition=2024", "-Awarnings", *library, "example.rs")
        yield is_built and succeeds("./example")


def python(manual: str) -> Iterator[bool]:
    examples = doctest.DocTestParser().get_doctest(manual, {}, "the manual", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    yield from [False] * failed + [True] * (attempted - failed)


def commands(manual: str) -> dict[str, str]:
    """Each command, with the output that the manual shows for it, if any."""
    found: dict[str, str] = {}
    for block in blocks(manual, "console"):
        found |= re.findall(r"^\$ (puyo .*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    lines = [line.split("  #")[0] for block in blocks(manual, "sh") for line in block.splitlines()]
    # In a sentence, `puyo solve` is a name and `puyo show INPUT` a pattern.
    quoted = re.findall(r"`(puyo \w+ [^`]{3,})`", manual)
    lines += [line for line in quoted if not re.search(r" (COMMAND|INPUT|FOLDER|SHELL|N)\b", line)]
    for line in lines:
        if line.startswith("puyo ") and "ruby" not in line:
            found.setdefault(line.strip(), "")
    return found


def shell(manual: str) -> Iterator[bool]:
    make_the_readers_files()
    for command, shown in commands(manual).items():
        quick = command.replace("--games 1000", "--games 2")
        bash = ["bash", "-o", "pipefail", "-c", quick]
        run = subprocess.run(bash, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        status = next((status for name, status in STATUSES.items() if name in command), 0)
        # The judge's prose and its suite may grow, and the manual does not show its pack.
        is_fixed = shown and "judge" not in command and "pack.txt" not in command
        # The manual's link under a composed puzzle was out of date when it was released.
        shown = re.sub(r"# https://.*", "# https://...", shown)
        is_as_shown = doctest.OutputChecker().check_output(shown, run.stdout, doctest.ELLIPSIS)
        is_kept = run.returncode == status and (is_as_shown or not is_fixed)
        if not is_kept:
            print(f"$ {command}\n{run.stdout}{run.stderr}exit status {run.returncode}")
        yield is_kept


def make_the_readers_files() -> None:
    """The files that the manual supposes its reader to have."""
    board, link = "....Y.\n..RRR.\n.YYBB.\nRRGYRB\nYRBBBR\n", "puyop.com/s/980_2w\n"
    Path("board.txt").write_text(board)
    Path("digits.txt").write_text("111100\n")
    Path("game.txt").write_text(board + "pairs: RB GY\nmoves: 1U 6U\n")
    Path("links.txt").write_text(link * 2)
    Path("pack.txt").write_text(link * 2)
    Path("homework").mkdir()
    shutil.copy("examples/judge/right.c", "homework")
    shutil.copy("examples/judge/right.cpp", "main.cpp")


def main(commit: str) -> bool:
    subprocess.run(["cargo", "build", "--locked", "--lib"], check=True)
    built = Path(os.environ.get("CARGO_TARGET_DIR", "target"), "debug").absolute()
    release = subprocess.check_output(["git", "archive", commit])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run(["tar", "-x"], input=release, check=True)
        pages = sorted([*Path().glob("README*.md"), *Path("docs").glob("*.md")])
        manual = "\n".join(page.read_text(encoding="utf-8") for page in pages)
        results = {
            "Rust": list(rust(manual, built)),
            "Python": list(python(manual)),
            "shell": list(shell(manual)),
        }
    for language, kept in results.items():
        print(f"{language}: {sum(kept)} of {len(kept)} examples still work")
    return all(kept and all(kept) for kept in results.values())


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1]) else 1)
