# cmake -B build -DCMAKE_PREFIX_PATH=<where Raystage is installed> && cmake --build build
# RAYSTAGE_PLUGIN_PATH=build/plugins raystage
cmake_minimum_required(VERSION 3.18)
project(Spring LANGUAGES CXX)

find_package(Raystage 0.1 REQUIRED)
raystage_add_plugin(spring SOURCES spring.cpp)
