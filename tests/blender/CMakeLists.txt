# These tests run in Blender, through run.sh, which `./run test --blender` calls.
