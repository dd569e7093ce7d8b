# The rivals get the best flags that they would have in an app of their own.
add_library(tickwork_rivals STATIC plain_loop.cpp)
target_include_directories(tickwork_rivals PUBLIC ..)
target_compile_features(tickwork_rivals PUBLIC cxx_std_20)
target_compile_options(tickwork_rivals PRIVATE -O3 -fno-math-errno)
tickwork_configure(tickwork_rivals)

tickwork_program(tickwork-bench
  SOURCES churn.cpp history.cpp loops.cpp main.cpp measure.cpp scaling.cpp scaling_files.cpp
  LINK tickwork_common tickwork_scenes tickwork_rivals CLI11::CLI11 nlohmann_json::nlohmann_json)
# These are on no hot path, and CLI11 takes long to optimise.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set_source_files_properties(main.cpp scaling_files.cpp PROPERTIES COMPILE_FLAGS -O0)
endif()

pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(bullet_FOUND)
  target_sources(tickwork_rivals PRIVATE bullet_box.cpp)
  target_link_libraries(tickwork_rivals PRIVATE PkgConfig::bullet)
  target_sources(tickwork-bench PRIVATE peers.cpp)
  target_compile_definitions(tickwork-bench PRIVATE TICKWORK_HAS_PEERS)
endif()
