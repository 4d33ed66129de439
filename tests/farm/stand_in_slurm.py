"""Stands in for sbatch, squeue and scancel: `stand_in_slurm.py STATE.json COMMAND ARGUMENT...`.

sbatch runs an array's tasks at once, but for those that the state's `fates` give a Slurm state, by "JOB_TASK".
"""

import json
import os
import subprocess
import sys
from pathlib import Path

file, command, *arguments = sys.argv[1:]
state = json.loads(Path(file).read_text())
state["calls"].append([command, *arguments])
script = next((at for at, word in enumerate(arguments) if not word.startswith("-")), len(arguments))
options = dict(word.partition("=")[::2] for word in arguments[:script])
complaint = state["refusals"].get(str(len(state["calls"])))

if command == "sbatch" and not complaint:
    job = str(len(state["jobs"]) + 1)
    tasks = state["jobs"][job] = {}
    for task in map(str, range(1, int(options["--array"].split("-")[1].split("%")[0]) + 1)):
        environment = os.environ | {"SLURM_ARRAY_TASK_ID": task, "SLURM_CPUS_ON_NODE": "1"}
        tasks[task] = state["fates"].get(f"{job}_{task}")
        if not tasks[task]:
            done = subprocess.run(["/bin/sh", *arguments[script:]], env=environment, cwd="/", check=False)
            tasks[task] = "FAILED" if done.returncode else "COMPLETED"
    print(job)
elif command == "squeue" and not complaint:
    if not (tasks := state["jobs"].get(options["--jobs"])) or state["forgets"]:
        complaint = "slurm_load_jobs error: Invalid job id specified"
    else:
        print("\n".join(f"{task}|{fate}|Resources" for task, fate in tasks.items()))

Path(file).write_text(json.dumps(state))
sys.exit(complaint)
