#!/usr/bin/env bash
# fuzz.sh BUILD SECONDS runs the fuzzers side by side. What they learn and find stays in BUILD/fuzzing.
set -euo pipefail
examples=$PWD/resources/examples
here=$PWD/tests/fuzz
options=(-max_total_time="$2" -verbosity=0 -print_funcs=0 -print_final_stats=1)
mkdir -p "$1"/fuzzing/{bridge,mesh,scene}
cd "$1/fuzzing"

# The smallest mesh file: its signature, and seven empty arrays.
{ printf RSMESH01; head -c 56 /dev/zero; } >mesh/empty
# A frame as it travels, with a 26-byte header and a buffer of 3.
{
    head -n 1 "$here/bridge/boat.txt"
    printf 'RSTG\x1a\0\0\0\x01\0\0\0\x03\0\0\0\0\0\0\0{"type":"forget","id":123}abc'
} >bridge/raw

../tests/bridge_fuzzer "${options[@]}" -timeout=20 -dict="$here/bridge.dict" bridge "$here/bridge" &
bridge=$!
../tests/mesh_fuzzer "${options[@]}" -use_value_profile=1 mesh &
../tests/scene_fuzzer "${options[@]}" scene "$examples" || status=$?
wait $! || status=$?
wait $bridge || status=$?
exit "${status-0}"
