"""Checks the format of all sources and runs the linters. `./run lint` calls it; `--fix` rewrites the format first."""

import argparse
import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ["RAYSTAGE_CACHE"])
SOURCE_FOLDERS = ("scenegraph", "plugins", "render", "gui", "tests", "packaging", "resources", "docs")
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


def sources(*suffixes: str) -> list[Path]:
    return sorted(path for folder in SOURCE_FOLDERS for path in Path(folder).rglob("*") if path.suffix in suffixes)


def passes(*command: str | Path) -> bool:
    return subprocess.run(command, check=False).returncode == 0


@functools.cache
def includes_of(file: Path) -> list[Path]:
    """The project's own headers. The libraries' change only with the toolchain, which is part of every command."""
    return [Path(name) for name in INCLUDE.findall(file.read_text(encoding="utf-8")) if Path(name).is_file()]


def files_read_by(source: Path) -> list[Path]:
    found = [source]
    for file in found:
        found.extend(header for header in dict.fromkeys(includes_of(file)) if header not in found)
    return found


def receipt_for(source: Path, command: str) -> Path:
    """A file that exists once clang-tidy has passed this very content."""
    digest = hashlib.sha256(command.replace(str(ROOT), "").encode())
    for file in [Path(".clang-tidy"), *files_read_by(source)]:
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return CACHE / "tidy" / digest.hexdigest()


def tidy_one(source: Path, database: Path, receipt: Path) -> str:
    """What clang-tidy objects to, if anything."""
    done = subprocess.run(["clang-tidy", "--quiet", "-p", database, source], capture_output=True, check=False)
    if done.returncode:
        return f"{source}:\n{(done.stdout + done.stderr).decode(errors='replace')}"
    receipt.touch()
    return ""


def tidy() -> bool:
    # A source that is built several times, as the kernels are, is checked once.
    entries = {
        Path(os.path.relpath(entry["file"], ROOT)): entry
        for entry in json.loads(Path("build/compile_commands.json").read_bytes())
    }
    database = Path("build/lint")
    database.mkdir(exist_ok=True)
    (database / "compile_commands.json").write_text(json.dumps(list(entries.values())))
    (CACHE / "tidy").mkdir(exist_ok=True)

    built = [source for source in sources(".cpp") if source in entries]
    unchecked = set(sources(".cpp", ".h")).difference(*map(files_read_by, built))
    for file in sorted(unchecked):
        print(f"{file}: nothing builds this file, so it cannot be checked")
    receipts = {source: receipt_for(source, entries[source]["command"]) for source in built}
    stale = [source for source in built if not receipts[source].exists()]
    print(f"clang-tidy: {len(built) - len(stale)} of {len(built)} files are unchanged", flush=True)

    is_clean = not unchecked
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = {pool.submit(tidy_one, source, database, receipts[source]): source for source in stale}
        for count, job in enumerate(as_completed(jobs), 1):
            print(job.result() or f"[{count}/{len(stale)}] {jobs[job]}", flush=True)
            is_clean = is_clean and not job.result()
    return is_clean


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run lint", description=__doc__)
    parser.add_argument("--fix", action="store_true", help="rewrite the format instead of checking it")
    fixes = parser.parse_args().fix
    os.chdir(ROOT)
    python = sources(".py")
    python_source = [file for file in python if file.parts[0] != "tests"]
    results = {
        "clang-format": passes(
            "clang-format", *(["-i"] if fixes else ["--dry-run", "--Werror"]), *sources(".cpp", ".h", ".cu", ".c")
        ),
        "ruff format": passes("ruff", "format", "--no-cache", *([] if fixes else ["--diff"]), *python),
        "ruff check": passes("ruff", "check", "--no-cache", *python),
        "mypy": passes("mypy", "--strict", "--cache-dir", CACHE / "mypy", *python_source),
        "clang-tidy": tidy(),
    }
    failed = [name for name, passed in results.items() if not passed]
    print(f"lint failed: {', '.join(failed)}" if failed else "lint passed")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
