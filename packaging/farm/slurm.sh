#!/bin/sh
# The job script of `raystage submit`. To prepare a node, such as with `module load`, give a copy to `--script`.
# Paths come as arguments, so that neither the shell nor Slurm's file name patterns ever read them as code.
set -eu
program=$1 folder=$2 step=$3

exec >>"$folder/logs/$step-$SLURM_ARRAY_TASK_ID.log" 2>&1
# Not every cluster binds a task to its cores.
exec "$program" task "$folder" "$step" "$SLURM_ARRAY_TASK_ID" --threads "${SLURM_CPUS_ON_NODE:-0}" --progress json
