"""A minimal Debian in a folder. It has no compiler, no fonts, no X libraries, and none of our toolchain's paths."""

import os
import shutil
import subprocess
from pathlib import Path

USER = "artist"


class BareSystem:
    def __init__(self, root):
        pristine = Path(os.environ["RAYSTAGE_CACHE"]) / "bare-bookworm"
        if not pristine.exists():
            unfinished = pristine.with_suffix(".part")
            shutil.rmtree(unfinished, ignore_errors=True)
            subprocess.run(
                ["debootstrap", "--variant=minbase", "bookworm", unfinished], check=True, capture_output=True
            )
            unfinished.rename(pristine)
        subprocess.run(["cp", "--archive", pristine, root], check=True)
        self.root, self.home = root, root / "home" / USER
        self.run("useradd", "--create-home", USER, user="root")

    def command(self, *arguments, user=USER, **variables):
        # The mount lasts only as long as the command.
        enter = ["unshare", "--mount", f"--root={self.root}", "--mount-proc", "--wd=/"]
        become = ["setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups"]
        home = "/root" if user == "root" else f"/home/{user}"
        variables |= {"HOME": home, "PATH": "/usr/sbin:/usr/bin", "LANG": "C.UTF-8"}
        environment = ["env", "--ignore-environment", f"--chdir={home}", *map("=".join, variables.items())]
        return [*enter, *become, *environment, *arguments]

    def run(self, *arguments, user=USER):
        done = subprocess.run(self.command(*arguments, user=user), capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def files_under(self, folder):
        return set((self.root / folder).rglob("*"))
