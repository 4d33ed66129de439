add_library(raystage-pieces STATIC coverage.cpp merge.cpp piece.cpp piece_file.cpp scene_digest.cpp)
target_compile_definitions(raystage-pieces PRIVATE RAYSTAGE_VERSION="${PROJECT_VERSION}")
target_link_libraries(raystage-pieces PUBLIC raystage-engine PRIVATE TBB::tbb)
