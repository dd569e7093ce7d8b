# A project of its own, which takes Tickwork in as a user's does. scripts/compare-builds configures it.
cmake_minimum_required(VERSION 3.22)
project(user_game LANGUAGES CXX)

set(TICKWORK_RENDER OFF CACHE BOOL "")
set(TICKWORK_UNITY_BUILD ON CACHE BOOL "")
add_subdirectory(../../.. tickwork)

add_executable(user_game main.cpp)
target_link_libraries(user_game tickwork::sim)

# The same file that only includes the header, without and with the precompiled one.
file(CONFIGURE OUTPUT include_only.cpp CONTENT "#include <tickwork/sim.hpp>\n")
foreach(library sim precompiled)
  add_library(with_${library} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/include_only.cpp)
  target_link_libraries(with_${library} tickwork::${library})
endforeach()
