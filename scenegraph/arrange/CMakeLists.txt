target_sources(raystage-scenegraph PRIVATE
    arrangement.cpp
    copies.cpp
    excerpt_bytes.cpp
    grouping.cpp
    search.cpp
    split.cpp
    uncaptured.cpp
    visibility.cpp
)
