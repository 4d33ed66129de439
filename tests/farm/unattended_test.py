"""What a farm needs of a render that nobody watches: progress, strictness, its own cores, and no litter."""

import ctypes
import functools
import os
import signal
import struct
import unittest
from pathlib import Path

from farm_case import FarmCase, events_in, until
from pictures import png

ENDLESS = "render s.raystage --samples 1000000 --noise-threshold 0 --progress json"


class UnattendedTest(FarmCase):
    def until_step(self, process, step):
        next(line for line in process.stderr if events_in(line)[0].get("step") == step)

    def test_progress_is_one_json_object_a_line(self):
        (self.folder / "label.png").unlink()
        call = "render s.raystage --turntable 3 --samples 2 --size 8x8 --skip-existing --progress json -o"
        done = self.raystage(call, "{frame}.png")
        events = events_in(done.stderr)
        percents = [event["percent"] for event in events if "percent" in event]
        self.assertEqual((percents[0], percents[-1], percents), (0, 100, sorted(percents)))
        steps = [event["step"] for event in events if event["event"] == "progress" and event["file"] == "0002.png"]
        self.assertEqual(list(dict.fromkeys(steps)), ["preparing", "rendering", "denoising", "writing"])
        self.assertEqual([event["percent"] for event in events_in(done.stderr, "written")], [33, 66, 100])
        self.assertEqual(["label.png" in event["text"] for event in events_in(done.stderr, "warning")], [True])
        self.assertEqual(len(done.stdout.splitlines()), 3)

        again = self.raystage(call, "{frame}.png").stderr
        self.assertEqual([event["percent"] for event in events_in(again, "skipped")], [33, 66, 100])
        failed = self.raystage("render --progress json -o a.png", "gone\n\udcff.obj", status=1).stderr
        self.assertIn("gone\n", events_in(failed, "error")[0]["text"])

    def test_strict_fails_for_whatever_the_picture_would_lack(self):
        call = "render s.raystage --mode solid -o a.png"
        self.raystage(f"{call} --strict")
        (self.folder / "a.png").unlink()
        (self.folder / "label.png").rename(self.folder / "other.png")
        self.assert_refused(f"{call} --strict", "s.raystage: --strict: .*label.png is missing")
        (self.folder / "label.png").write_text("no picture")
        self.assert_refused(
            f"{ENDLESS} --progress none -o a.piece --strict", '--strict: material "Paper" is drawn without'
        )
        self.assertIn("warning: ", self.raystage(call).stderr)
        self.raystage(f"{call} --strict --set Paper.base_color_map=other.png")

        (self.folder / "m.obj").write_text("mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl A\nf 1 2 3\n")
        call = "render m.obj --mode solid --size 8x8 -o b.png --strict"
        self.assertIn("m.mtl is missing", self.raystage(call, status=1).stderr.splitlines()[-1])
        self.assertIn("m.mtl is missing", self.raystage("pack m.obj -o job --strict", status=1).stderr.splitlines()[-1])
        (self.folder / "m.mtl").write_text("newmtl A\nmap_Kd wood.png\n")
        self.assertIn("wood.png is missing", self.raystage(call, status=1).stderr.splitlines()[-1])

    def test_only_finished_work_is_skipped(self):
        (self.folder / "a.png").touch()
        piece = "render s.raystage --mode solid -o a.piece --skip-existing"
        for call in (piece, "merge a.piece -o a.png --skip-existing"):
            self.assertIn("72x48", self.raystage(call).stdout)
            self.assertIn("is there already", self.raystage(call).stderr)

        (self.folder / "label.png").write_bytes(png([[(9, 9, 9)] * 600] * 600))
        self.environment |= {"SLURM_MEM_PER_CPU": "1", "SLURM_CPUS_ON_NODE": "2"}
        self.assertIn("warning: ", self.raystage(piece).stderr)
        self.environment |= {"SLURM_CPUS_ON_NODE": "64"}
        self.assertIn("72x48", self.raystage(f"{piece} --strict").stdout)

    def test_a_killed_render_leaves_the_folder_as_it_was(self):
        (self.folder / "old.png").write_text("the old picture")
        before = self.contents()
        for output, kill in (("old.png", signal.SIGKILL), ("a.piece", signal.SIGKILL), ("a.exr", signal.SIGTERM)):
            process = self.start(f"{ENDLESS} -o {output}")
            self.until_step(process, "rendering")
            process.send_signal(kill)
            self.finish(process, -kill)
            self.assertEqual(self.contents(), before)
        self.assertEqual((self.folder / "old.png").read_text(), "the old picture")

    def test_no_name_appears_before_its_file_is_whole(self):
        """So there is no moment at which a kill would leave anything."""
        modified, created, moved_in = 0x2, 0x100, 0x80
        libc = ctypes.CDLL(None)
        with os.fdopen(libc.inotify_init1(os.O_NONBLOCK), "rb", buffering=0) as changes:
            libc.inotify_add_watch(changes.fileno(), bytes(self.folder), modified | created | moved_in)
            self.raystage("render s.raystage --mode solid -o a.piece")
            self.raystage("merge a.piece -o a.exr")
            self.raystage("render s.raystage --mode solid -o a.png")
            records, seen = changes.read(1 << 20), []
        while records:
            _, kind, _, length = struct.unpack_from("iIII", records)
            seen.append((kind, records[16 : 16 + length].rstrip(b"\0").decode()))
            records = records[16 + length :]
        named = [change for change in seen if not change[1].startswith("#")]  # Linux calls a nameless file #INODE
        self.assertEqual(named, [(created, "a.piece"), (created, "a.exr"), (created, "a.png")])

    def cores_of_threads(self, process):
        """Empty if one ends just now."""
        try:
            return [os.sched_getaffinity(int(path.name)) for path in Path(f"/proc/{process.pid}/task").iterdir()]
        except (FileNotFoundError, ProcessLookupError):
            return []

    def test_it_keeps_to_the_cores_that_it_is_given(self):
        everywhere = os.sched_getaffinity(0)
        for options, cores in (("", {max(everywhere)}), ("--threads 1", everywhere)):
            confine = functools.partial(os.sched_setaffinity, 0, cores)
            process = self.start(f"{ENDLESS} -o a.exr {options}", preexec_fn=confine)
            self.until_step(process, "rendering")
            self.assertEqual(self.cores_of_threads(process), [cores])
            process.kill()

            call = f"{ENDLESS} --samples 1 --size 200x200 --set world.ground=false -o a.exr {options}"
            process = self.start(call, preexec_fn=confine)
            self.until_step(process, "denoising")
            while process.poll() is None:
                # The program's thread waits for the denoiser's, which waits for the one that does the work.
                self.assertIn(self.cores_of_threads(process), [[cores] * count for count in range(4)])
            self.finish(process)

    def test_it_uses_every_core_that_it_is_given(self):
        process = self.start(f"{ENDLESS} -o a.exr")
        self.until_step(process, "rendering")
        until(lambda: len(self.cores_of_threads(process)) == len(os.sched_getaffinity(0)), "a thread for each core")


if __name__ == "__main__":
    unittest.main()
