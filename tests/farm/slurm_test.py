"""`raystage submit` on a real Slurm. `./run test --farm` runs it."""

import os
import re
import signal
import sys
import unittest

from cluster import Cluster
from farm_case import HOSTILE, PROGRAM, FarmCase, events_in, until
from pictures import NO_SEAM, NOISE, read_exr, seam_above, worst_block

# Runs in the program's place. On its first try, render task 2 is frozen once it has begun to take samples.
FREEZER = f"""#!{sys.executable}
import os, signal, subprocess, sys
command = [{str(PROGRAM)!r}, *sys.argv[1:]]
if sys.argv[3:5] != ["render", "2"] or os.path.exists(sys.argv[0] + ".frozen"):
    os.execv(command[0], command)
process = subprocess.Popen(command, stderr=subprocess.PIPE)
next(line for line in process.stderr if b'"rendering"' in line)
process.send_signal(signal.SIGSTOP)
with open(sys.argv[0] + ".frozen", "w") as note:
    print(process.pid, file=note)
sys.exit(process.wait())
"""
POSTER = "s.raystage --size 144x96 --samples 256 --noise-threshold 0"


class SlurmTest(FarmCase):
    @classmethod
    def setUpClass(cls):
        cls.cluster = cls.enterClassContext(Cluster()).start()

    def setUp(self):
        super().setUp()
        self.environment |= self.cluster.environment | {"SQUEUE_NAMES": "a habit that must hide nothing"}
        self.addCleanup(self.cluster.cancel_all)

    def submit_frozen(self, options):
        """Returns the waiting command, the frozen task's name in Slurm, and its renderer's process."""
        (self.folder / "freezer").write_text(FREEZER)
        (self.folder / "freezer").chmod(0o755)
        waiting = self.start(f"submit {options} --pieces 3 --wait -o a.exr --program", self.folder / "freezer")
        job = re.match(r"job (\d+)", waiting.stdout.readline())[1]
        note = self.folder / "freezer.frozen"
        renderer = int(until(lambda: note.exists() and note.read_text(), "the task to start"))
        self.assertEqual(list(self.folder.glob("a.exr.farm/pieces/*-2-of-*")), [])
        return waiting, f"{job}_2", renderer

    def assert_agrees_with_local(self, options):
        self.raystage(f"render {options} --seed 7 -o local.exr")
        merged, local = (read_exr(self.folder / name)["G"] for name in ("a.exr", "local.exr"))
        self.assertLess(worst_block(merged, local), NOISE)
        for row in (32, 64):
            self.assertLess(seam_above(row, merged, local), NO_SEAM)
        self.assertGreater(worst_block([[0.95 * value for value in row] for row in merged], local), NOISE)

    def test_a_denoised_poster(self):
        slurm = "--partition renders --time-limit 10 --cpus 2 --sbatch=--comment=hello"
        done = self.raystage(f"submit {POSTER} --pieces 3 -o a.exr {slurm} --wait --progress json")
        self.assertEqual(events_in(done.stderr, "tasks")[-1]["done"], 4)
        for event in events_in(done.stderr, "submitted"):
            record = self.cluster.ask("scontrol", "show", "job", event["job"]).split()
            self.assertLess({"Partition=renders", "TimeLimit=00:10:00", "NumCPUs=2", "Comment=hello"}, set(record))
        self.assert_agrees_with_local(POSTER)

    def test_a_task_that_is_killed_and_requeued(self):
        waiting, task, _ = self.submit_frozen(f"{POSTER} --no-denoise")
        self.cluster.ask("scontrol", "requeue", task)
        self.finish(waiting)
        self.assertIn("Restarts=1", self.cluster.ask("scontrol", "show", "job", task).split())
        self.assert_agrees_with_local(f"{POSTER} --no-denoise")

    def test_a_killed_task_fails_the_job_and_is_sent_again(self):
        waiting, task, renderer = self.submit_frozen(POSTER)
        os.kill(renderer, signal.SIGKILL)
        self.assertIn(f"render task 2 (Slurm's {task}) was killed", self.finish(waiting, status=1).stderr)
        pieces = [name.partition("-")[2] for name in self.contents("a.exr.farm/pieces")]
        self.assertEqual(pieces, ["part-1-of-3.piece", "part-3-of-3.piece"])
        self.assertEqual(self.cluster.ask("squeue", "--noheader"), "")
        self.assertIn(": 1 render task\n", self.raystage(f"submit {POSTER} --pieces 3 --wait -o a.exr").stdout)
        self.assert_agrees_with_local(POSTER)

    def test_a_cancelled_job(self):
        waiting, task, _ = self.submit_frozen(POSTER)
        self.cluster.ask("scancel", task)
        self.assertIn(f"render task 2 (Slurm's {task}) was cancelled", self.finish(waiting, status=1).stderr)

        call = "submit s.raystage --mode solid --pieces 2 -o b.png --sbatch=--hold"
        jobs = re.findall(r"job (\d+)", self.raystage(call).stdout)
        waiting = self.start(f"{call} --wait")
        next(line for line in waiting.stderr if "3 waiting (JobHeldUser)" in line)
        self.cluster.ask("scancel", *jobs)
        self.assertEqual(self.finish(waiting, status=1).stderr.count("was cancelled"), 3)

    def test_a_turntable_with_hostile_names(self):
        self.write_scene(f"{HOSTILE}/{HOSTILE}.raystage")
        options = "--mode whitted --turntable 12 --frames 3,5-6"
        names = ["--work", f"./{HOSTILE}", "--", f"{HOSTILE}.raystage"]
        self.raystage(f"submit {options} --pieces 2 --wait -o {{frame}}.png", *names, cwd=self.folder / HOSTILE)
        self.raystage(f"render s.raystage {options} -o {{frame}}.png")
        for name in ("0003.png", "0005.png", "0006.png"):
            self.assert_same_file(f"{HOSTILE}/{name}", name)
        self.assertEqual(list(self.folder.rglob("oops")), [])

    def test_a_refusal(self):
        messages = self.raystage("submit s.raystage -o a.png --partition nowhere", status=1).stderr
        self.assertRegex(messages, "Slurm refused the job: .*invalid partition specified: nowhere")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        unittest.main(verbosity=2)
    finally:
        SlurmTest.doClassCleanups()  # an interrupted run skips them
