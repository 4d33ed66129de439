"""`raystage submit` with a stand-in for Slurm's commands, which runs the real job script."""

import json
import shlex
import sys
import unittest
from pathlib import Path

from farm_case import HOSTILE, SCENE, FarmCase, events_in

POSTER = "submit s.raystage --mode whitted --pieces 3 -o a.png"


class SubmitTest(FarmCase):
    def setUp(self):
        super().setUp()
        (self.folder / "bin").mkdir()
        self.state = self.folder / "bin/state.json"
        self.state.write_text(json.dumps({"calls": [], "jobs": {}, "fates": {}, "refusals": {}, "forgets": False}))
        for name in ("sbatch", "squeue", "scancel"):
            words = [sys.executable, "-BS", Path(__file__).resolve().with_name("stand_in_slurm.py"), self.state, name]
            (self.folder / "bin" / name).write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
            (self.folder / "bin" / name).chmod(0o755)

    def arrange(self, **changes):
        self.state.write_text(json.dumps(json.loads(self.state.read_text()) | changes))

    def calls(self, command="sbatch"):
        return [call[1:] for call in json.loads(self.state.read_text())["calls"] if call[0] == command]

    def assert_poster_is_right(self, options=""):
        self.raystage(f"render s.raystage --mode whitted -o local.png {options}")
        self.assert_same_file("a.png", "local.png")

    def test_an_array_and_a_dependent_merge(self):
        slurm = "--partition big --time-limit 1:30:00 --cpus 4 --memory 2G --at-once 2 --sbatch=--qos=a --sbatch --hold"
        slurm += " --render-sbatch=--gres=gpu:1 --merge-sbatch=--mem=9G"
        done = self.raystage(f"{POSTER} {slurm} --wait --progress json")
        self.assertEqual(done.stdout, f"job 1: 3 render tasks\njob 2: 1 merge task\n{self.folder}/a.png\n")
        self.assertEqual(events_in(done.stderr, "tasks")[-1]["percent"], 100)
        self.assertEqual([event["job"] for event in events_in(done.stderr, "submitted")], ["1", "2"])
        shared = {
            "--partition=big",
            "--time=1:30:00",
            "--cpus-per-task=4",
            "--mem=2G",
            "--qos=a",
            "--hold",
            "--requeue",
        }
        render, merge = map(set, self.calls())
        self.assertLess(shared | {"--array=1-3%2"}, render)
        self.assertLess(shared | {"--array=1-1%2", "--dependency=afterany:1"}, merge)
        self.assertEqual(["--gres=gpu:1" in call for call in self.calls()], [True, False])
        self.assertEqual(
            [[word for word in call if "--mem=" in word][-1] for call in self.calls()], ["--mem=2G", "--mem=9G"]
        )
        self.assert_poster_is_right()
        self.assertEqual([name for name in self.contents("a.png.farm") if name.endswith((".piece", "scene"))], [])

    def test_cameras_variants_and_frames_among_few_tasks(self):
        options = "--mode whitted --size 24x16 --cameras all --variants all --turntable 7 --frames 2,5"
        options += " --set Carton.materials=Paper"
        self.raystage(f"submit s.raystage {options} --tasks 3 -o farm/{{camera}}/{{variant}}{{frame}}.png --work w")
        self.assertEqual(["--array=1-3" in call for call in self.calls()], [True])
        self.raystage(f"render s.raystage {options} -o local/{{camera}}/{{variant}}{{frame}}.png")
        self.assertEqual(self.contents("farm"), self.contents("local"))
        pictures = [name for name in self.contents("local") if name.endswith(".png")]
        self.assertEqual(len(pictures), 8)
        for name in pictures:
            self.assert_same_file(f"farm/{name}", f"local/{name}")

    def test_a_model_is_staged_once_and_needs_no_source_later(self):
        (self.folder / "m.mtl").write_text("newmtl A\nmap_Kd label.png\n")
        (self.folder / "m.obj").write_text("mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl A\nf 1/1 2/1 3/1\n")
        options = "m.obj --mode whitted --size 24x16 --units cm --turntable 3 --frames 2-3"
        self.raystage(f"render {options} -o local{{frame}}.png")
        self.arrange(fates=dict.fromkeys(["1_1", "2_1"], "PENDING"))
        self.raystage(f"submit {options} -o {{frame}}.png --pieces 2 --tasks 1 --work w")
        for source in ("m.obj", "m.mtl", "label.png"):
            (self.folder / source).unlink()
        for step in ("render", "render", "merge", "merge"):  # as after a requeue
            self.raystage(f"task w {step} 1")
        self.assert_same_file("0003.png", "local0003.png")
        self.assert_refused("task w render 2", "there is no render task 2")

    def test_names_stay_data(self):
        self.write_scene(f"{HOSTILE}/{HOSTILE}.raystage")
        names = [f"--output={HOSTILE}.png", "--", f"{HOSTILE}.raystage"]
        self.raystage("submit --mode whitted --pieces 2 --wait", *names, cwd=self.folder / HOSTILE)
        (self.folder / HOSTILE / f"{HOSTILE}.png").rename(self.folder / "a.png")
        self.assert_poster_is_right()
        self.assertEqual([name for name in self.contents() if Path(name).name == "oops"], [])
        for call in self.calls():
            self.assertEqual(call[-2], f"{self.folder}/{HOSTILE}/{HOSTILE}.png.farm")
            self.assertNotIn("\n", "".join(call[:-2]))

    def test_failed_tasks_are_named_and_only_they_are_sent_again(self):
        call = f"{POSTER} --pieces 5 --wait"
        self.arrange(fates={"1_1": "TIMEOUT", "1_2": "CANCELLED", "1_4": "NODE_FAIL"})
        messages = self.raystage(call, status=1).stderr
        for message in (
            "render task 1 (Slurm's 1_1) ran out of time",
            "render task 2 (Slurm's 1_2) was cancelled",
            "render task 4 (Slurm's 1_4) ended as NODE_FAIL",
            "a.png: piece 1/5 was not rendered",
            "1 of 1 pictures is missing",
        ):
            self.assertIn(message, messages)
        self.assertFalse((self.folder / "a.png").exists())
        [cut_off] = self.folder.glob("a.png.farm/pieces/*-5-of-5.piece")
        cut_off.write_bytes(cut_off.read_bytes()[:-9])
        self.assertIn("job 3: 4 render tasks", self.raystage(call).stdout)
        self.assert_poster_is_right()

        self.assertIn("nothing was sent", self.raystage(call).stderr)
        (self.folder / "a.png").write_text("another picture")
        self.assertIn("nothing was sent", self.raystage(f"{call} --skip-existing").stderr)
        self.assertEqual(self.raystage(f"{call} --dry-run").stdout, "a.png\n")
        self.assertEqual(len(self.calls()), 4)

    def test_pieces_of_an_earlier_scene_are_not_used(self):
        self.arrange(fates={"1_2": "FAILED"})
        self.assertIn("can its node reach", self.raystage(f"{POSTER} --wait", status=1).stderr)
        done = self.raystage(f"{POSTER} --wait --set Ball.radius=1")
        self.assertIn("3 render tasks", done.stdout)
        self.assertIn("2 pieces of an earlier job did not fit", done.stderr)
        self.assert_poster_is_right("--set Ball.radius=1")

    def test_looking_at_the_scene_in_the_editor_costs_no_pieces(self):
        self.arrange(fates={"1_2": "FAILED"})
        self.raystage(f"{POSTER} --wait", status=1)
        looked = SCENE | {"render": SCENE["render"] | {"editor_angles": [10, 20], "last_variant": "Alone"}}
        (self.folder / "s.raystage").write_text(json.dumps(looked))
        self.assertIn("job 3: 1 render task\n", self.raystage(f"{POSTER} --wait").stdout)
        self.assert_poster_is_right()

    def test_finished_frames_outlast_more_frames_and_more_pieces(self):
        call = "submit s.raystage --mode solid --turntable 5 -o {frame}.png --work w --wait"
        self.raystage(f"{call} --frames 2-4")
        self.assertIn("4 render tasks\njob 3: 2 merge tasks", self.raystage(f"{call} --pieces 2").stdout)
        self.assertIn("5 render tasks", self.raystage(f"{call} --turn camera").stdout)

    def test_sharing_the_samples_makes_a_finished_picture_again(self):
        call = "submit s.raystage --samples 4 --no-denoise --pieces 2 -o a.png --wait"
        self.raystage(call)
        self.assertIn("2 render tasks", self.raystage(f"{call} --share-samples").stdout)

    def test_a_lost_task_spoils_only_its_own_pictures(self):
        self.arrange(fates={"1_1": "NODE_FAIL"})
        call = "submit s.raystage --mode solid --turntable 3 --pieces 2 --tasks 2 -o {frame}.png --work w --wait"
        self.raystage(call, status=1)
        self.assertEqual([path.name for path in self.folder.glob("000?.png")], ["0003.png"])

    def test_the_packed_scene_can_be_sent_again(self):
        self.arrange(fates={"1_2": "FAILED"})
        self.raystage(f"{POSTER} --wait", status=1)
        self.raystage("submit a.png.farm/scene/scene.raystage --size 40x30 --pieces 2 -o a.png --strict --wait")
        self.assert_poster_is_right("--size 40x30")

    def test_a_call_that_was_interrupted_before_the_merge_is_completed(self):
        self.arrange(fates={"1_3": "PENDING", "2_1": "PENDING"})
        self.raystage(POSTER)
        sent = self.folder / "a.png.farm/sent.json"
        sent.write_text(json.dumps({"render": json.loads(sent.read_text())["render"]}))
        self.arrange(refusals={str(len(json.loads(self.state.read_text())["calls"]) + 2): "sbatch: error: QOSMax"})
        self.assertIn("QOSMax", self.raystage(POSTER, status=1).stderr)
        self.assertEqual(self.calls("scancel"), [])
        self.assertEqual(self.raystage(POSTER).stdout, "job 1: 3 render tasks\njob 3: 1 merge task\n")
        self.assertIn("--dependency=afterany:1", self.calls()[-1])

    def test_a_tasks_own_words_reach_the_user_after_slurm_has_forgotten_it(self):
        self.arrange(forgets=True)
        (self.folder / "label.png").write_text("no picture")
        self.assertRegex(self.raystage(f"{POSTER} --wait --strict", status=1).stderr, "task 3 .* failed: .*--strict")
        self.assertRegex(self.raystage(f"{POSTER} --wait --program /nowhere", status=1).stderr, "failed: .*/nowhere")
        self.assertEqual(self.raystage(f"{POSTER} --wait").stderr.count('scene.raystage: material "Paper"'), 1)

    def test_a_job_in_the_queue_is_not_sent_twice_or_disturbed(self):
        self.arrange(fates={"1_3": "PENDING", "2_1": "PENDING"})
        self.raystage(POSTER)
        self.assertIn("Slurm has this job already", self.raystage(POSTER).stderr)
        self.assert_refused(f"{POSTER} --camera Top", "Slurm is not done with job 1")
        self.assertEqual(len(self.calls()), 2)
        process = self.start(f"{POSTER} --wait")
        status = next(line for line in process.stderr if "tasks done" in line)
        self.assertIn("2 of 4 tasks done, 0 running, 2 waiting (Resources)", status)

    def test_waiting_outlasts_a_silent_controller(self):
        self.arrange(refusals={"3": "Unable to contact slurm controller"})
        self.assertIn("trying again", self.raystage(f"{POSTER} --wait").stderr)

    def test_a_refused_merge_takes_its_array_back(self):
        self.arrange(refusals={"2": "sbatch: error: QOSMaxSubmitJobPerUserLimit"})
        self.assertIn("Slurm refused the job: sbatch: error: QOSMax", self.raystage(POSTER, status=1).stderr)
        self.assertEqual(self.calls("scancel"), [["1"]])

    def test_wrong_calls_send_nothing(self):
        self.assert_refused(f"{POSTER} --work bin", "neither a job's folder nor an empty one")
        self.assert_refused(f"{POSTER} --sbatch=qos=high", "expected a long option", status=2)
        self.assert_refused(f"{POSTER} --pieces 49", "48 rows", status=2)
        self.assert_refused(f"{POSTER} -o a.piece", "expected a picture", status=2)
        self.assert_refused(f"{POSTER} --work \udcff", "must be UTF-8")
        self.assert_refused(f"{POSTER} --view Filmy", "there is no view", status=2)
        self.assert_refused(f"{POSTER} --merge-sbatch=mem", "--merge-sbatch mem: expected a long option", status=2)
        self.assert_refused(f"{POSTER} --set world.backdrop=image --set world.backdrop_image=x.png", "x.png is missing")
        self.assert_refused(f"{POSTER} -o label.png", "the scene uses this image", status=2)
        self.assert_refused(f"{POSTER} -o out/scene/{{camera}}.png --work out", "the job clears", status=2)
        self.assert_refused(f"{POSTER} --script gone.sh", "gone.sh: cannot be read")
        (self.folder / "label.png").unlink()
        self.assert_refused(f"{POSTER} --strict", "label.png is missing")
        (self.folder / "bin/sbatch").unlink()
        self.assert_refused(POSTER, "sbatch is not on PATH")
        self.assertEqual(self.calls(), [])


if __name__ == "__main__":
    unittest.main()
