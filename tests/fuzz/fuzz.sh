#!/usr/bin/env bash
# fuzz.sh BUILD SECONDS runs both fuzzers side by side. What they learn and find stays in BUILD/fuzzing.
set -euo pipefail
examples=$PWD/resources/examples
mkdir -p "$1"/fuzzing/{mesh,scene}
cd "$1/fuzzing"

# The smallest mesh file: its signature, and seven empty arrays.
{ printf RSMESH01; head -c 56 /dev/zero; } >mesh/empty
../tests/mesh_fuzzer -max_total_time="$2" -use_value_profile=1 -verbosity=0 -print_funcs=0 -print_final_stats=1 mesh &
../tests/scene_fuzzer -max_total_time="$2" -verbosity=0 -print_funcs=0 -print_final_stats=1 scene "$examples" || status=$?
wait $!
exit "${status-0}"
