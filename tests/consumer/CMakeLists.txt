# Someone else's project. scripts/check-package copies it out of the checkout, and builds it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(TICKWORK_URL)
  include(FetchContent)
  FetchContent_Declare(tickwork GIT_REPOSITORY ${TICKWORK_URL} GIT_TAG ${TICKWORK_TAG})
  FetchContent_MakeAvailable(tickwork)
  if(TARGET tickwork-bench OR TARGET sim_tests)
    message(FATAL_ERROR "Tickwork brought its apps or its tests")
  endif()
else()
  find_package(tickwork 0.1 REQUIRED)
endif()

add_executable(orbits orbits.cpp)
target_link_libraries(orbits tickwork::sim tickwork::precompiled)

add_executable(zoo zoo.cpp)
target_link_libraries(zoo tickwork::sim)

if(TARGET tickwork::render)
  add_executable(hello hello.cpp)
  target_link_libraries(hello tickwork::sim tickwork::render)
endif()
