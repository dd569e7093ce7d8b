cmake_minimum_required(VERSION 3.22)
project(tickwork VERSION 0.1.0 DESCRIPTION "A fixed-tick, parallel game-engine runtime" LANGUAGES C CXX)

option(TICKWORK_RENDER "Build tickwork::render, which needs the graphics packages" ON)
option(TICKWORK_APPS "Build the demo, the benchmarks and the examples" ${PROJECT_IS_TOP_LEVEL})
option(TICKWORK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TICKWORK_WERROR "Treat warnings as errors" OFF)
set(TICKWORK_SANITIZE "" CACHE STRING "What to hand to -fsanitize: 'address,undefined', 'thread' or nothing")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  set(CMAKE_CXX_EXTENSIONS OFF)
endif()

include(cmake/targets.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)

add_subdirectory(runtime)
if(TICKWORK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
