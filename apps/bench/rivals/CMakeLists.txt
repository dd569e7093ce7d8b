# The rivals get the best flags that they would have in an app of their own.
add_library(tickwork_rivals STATIC fused_by_hand.cpp memory_floor.cpp plain_loop.cpp)
target_include_directories(tickwork_rivals PUBLIC ../..)
target_link_libraries(tickwork_rivals PUBLIC tickwork::sim)
target_compile_options(tickwork_rivals PRIVATE -O3)
tickwork_configure(tickwork_rivals)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set_source_files_properties(entt_everyday.cpp entt_orbits.cpp fused_by_hand.cpp PROPERTIES COMPILE_FLAGS -march=native)
endif()

function(tickwork_add_peer name source)
  target_sources(tickwork_rivals PRIVATE ${source})
  target_link_libraries(tickwork_rivals PRIVATE ${ARGN})
  target_compile_definitions(tickwork_rivals INTERFACE TICKWORK_HAS_${name})
endfunction()

pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(bullet_FOUND)
  tickwork_add_peer(BULLET bullet_box.cpp PkgConfig::bullet)
endif()

pkg_check_modules(osg QUIET IMPORTED_TARGET openscenegraph-osgViewer)
if(osg_FOUND AND TICKWORK_RENDER)
  tickwork_add_peer(OSG osg_orbits.cpp PkgConfig::osg)
endif()

# scripts/install-peers puts these two in build/peers.
find_package(EnTT 3.16 QUIET HINTS ${PROJECT_SOURCE_DIR}/build/peers)
if(EnTT_FOUND)
  find_package(TBB REQUIRED)
  tickwork_add_peer(ENTT entt_orbits.cpp EnTT::EnTT TBB::tbb)
  target_sources(tickwork_rivals PRIVATE entt_everyday.cpp)
endif()

find_package(Taskflow 4 QUIET HINTS ${PROJECT_SOURCE_DIR}/build/peers)
if(Taskflow_FOUND)
  tickwork_add_peer(TASKFLOW taskflow_graph.cpp Taskflow::Taskflow)
endif()
