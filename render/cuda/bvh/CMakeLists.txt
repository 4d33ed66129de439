add_library(raystage-bvh STATIC
    binary_tree.cpp
    binning.cpp
    bvh.cpp
    mesh_trees.cpp
    refitter.cpp
    shapes.cpp
    splitting.cpp
    wide_tree.cpp
)
target_link_libraries(raystage-bvh PRIVATE raystage-compile TBB::tbb)
# A vertex has to be placed on the same point for each triangle that has it, wherever that code is inlined.
target_compile_options(raystage-bvh PRIVATE -ffp-contract=off)
