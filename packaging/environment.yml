# Everything that building, testing and linting need. `./run` installs it.
name: raystage
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Editor and tests
  - qt6-main=6.12
  - libgl-devel=1.7
  # Models and images
  - assimp=6.0
  - draco=1.5
  - meshoptimizer=1.0
  - libdeflate=1.25
  - zlib=1.3
  - libopenimageio=3.1
  - libopencolorio=2.5
  - openimagedenoise=2.5
  # Rays, threads, lanes
  - embree=4.4
  - tbb-devel=2023.1
  - xsimd=14.2
  # Maths, text, JSON, options, content addresses
  - glm=1.0
  - fmt=12.2
  - nlohmann_json=3.12
  - cli11=2.7
  - xxhash=0.8
  # Tools. CUDA 13 accepts GCC 14, and the old sysroot lets a build run on older systems.
  - gxx_linux-64=14.4
  - sysroot_linux-64=2.28
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - clang-tools=22.1
  - clang-22=22.1 # holds the built-in headers that clang-tidy needs
  - python=3.11
  - ruff=0.16
  - mypy=2.3
