"""Writes raystage(1) from the program's own help, so that the two cannot differ."""

import gzip
import re
import subprocess
import sys
from pathlib import Path


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def escaped(text: str) -> str:
    plain = " ".join(text.split()).replace("\\", "\\e").replace("-", "\\-")
    return "\\&" + re.sub(r"[^\x00-\x7f]", lambda match: f"\\[u{ord(match[0]):04X}]", plain)


def entries_under(heading: str, text: str) -> list[tuple[str, str]]:
    """Each name with its description. A description's further lines start far to the right."""
    sections = re.findall(rf"^{heading}:\n((?: .*\n)+)", text, re.MULTILINE)
    entries = re.findall(r"^ {2,11}(\S.*(?:\n {12,}.*)*)", "".join(sections), re.MULTILINE)
    parts = (re.split(r"\s{2,}", re.sub(r"^(-\w,) +", r"\1 ", entry), maxsplit=1) for entry in entries)
    return [(name, "".join(rest)) for name, *rest in parts]


def describe(program: str, command: str) -> list[str]:
    text = output_of(program, command, "--help")
    lines = [f".SS raystage {command}", escaped(text.strip().split("\n\n")[0])]
    for name, description in entries_under("[A-Z][A-Za-z ]*", text):
        if "--help" not in name:
            lines += [".TP", f"\\fB{escaped(name)}\\fR", escaped(description)]
    return lines


def page_for(program: str) -> str:
    lines = [
        f'.TH RAYSTAGE 1 "" "{output_of(program, "--version").strip()}"',
        ".SH NAME",
        "raystage \\- stage and ray trace 3D models",
        ".SH SYNOPSIS",
        "\\fBraystage\\fR [\\fIFILE\\fR...]",
        ".br",
        "\\fBraystage\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...]",
        ".SH DESCRIPTION",
        "With no command, opens the editor with the scenes or models that are named. The commands need no display.",
        ".SH COMMANDS",
    ]
    for command, _ in entries_under("SUBCOMMANDS", output_of(program, "--help")):
        lines += describe(program, command)
    lines += [".SH EXIT STATUS", "0 is success, 1 a failed job, and 2 a wrong call."]
    lines += [".SH SEE ALSO", "The manual is in \\fIshare/doc/raystage\\fR, under the installation's prefix."]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(gzip.compress(page_for(sys.argv[1]).encode(), mtime=0))
