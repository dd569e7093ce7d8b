add_subdirectory(baselines)

tickwork_program(tickwork-bench
  SOURCES
    churn.cpp cliffs.cpp comparison.cpp ecs.cpp everyday.cpp history.cpp loops.cpp main.cpp measure.cpp overheads.cpp
    peers.cpp scaling.cpp scaling_files.cpp state.cpp
  LINK tickwork_common tickwork_scenes tickwork_baselines USE cli11 json)
# These are on no hot path, and CLI11 takes long to optimise.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  tickwork_optimise(0 SOURCES main.cpp scaling_files.cpp)
endif()

if(TICKWORK_INSPECTOR)
  target_sources(tickwork-bench PRIVATE inspector.cpp)
endif()

if(TICKWORK_RENDER)
  target_sources(tickwork-bench PRIVATE sparse.cpp)
  target_link_libraries(tickwork-bench PRIVATE tickwork::render)
  target_compile_definitions(tickwork-bench PRIVATE TICKWORK_HAS_RENDER)
endif()

if(TICKWORK_NET)
  target_sources(tickwork-bench PRIVATE battle.cpp rollback.cpp)
  target_link_libraries(tickwork-bench PRIVATE skirmish_rules)
  target_compile_definitions(tickwork-bench PRIVATE TICKWORK_HAS_NET)
endif()
