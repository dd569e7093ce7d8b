# What the programs and their tests share. None of it is installed.
function(tickwork_app_library name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_link_libraries(${name} PUBLIC tickwork::sim)
  tickwork_use(${name} PUBLIC fmt)
  tickwork_configure(${name})
endfunction()

tickwork_app_library(tickwork_scenes scenes/boids.cpp scenes/circles.cpp scenes/collide.cpp scenes/crowd.cpp scenes/flock.cpp
  scenes/orbits.cpp scenes/scenes.cpp scenes/terrain.cpp scenes/terrain_art.cpp scenes/terrain_land.cpp)
tickwork_app_library(tickwork_common common/machine.cpp common/output_file.cpp common/program.cpp common/stop_signal.cpp)
if(TICKWORK_NET)
  target_sources(tickwork_scenes PRIVATE scenes/hunt.cpp)
  target_link_libraries(tickwork_scenes PUBLIC tickwork::net)
endif()

if(TICKWORK_RENDER)
  tickwork_app_library(tickwork_crowd_models scenes/crowd_models.cpp)
  target_link_libraries(tickwork_crowd_models PUBLIC tickwork::render)
endif()

tickwork_find(openal)
if(TICKWORK_EXTRAS AND TARGET tickwork_uses::openal)
  tickwork_app_library(tickwork_mixer sound/device.cpp sound/mixer.cpp)
  target_link_libraries(tickwork_mixer PUBLIC tickwork_uses::openal)
endif()

add_subdirectory(inspect)
tickwork_add_to(tickwork-programs tickwork-inspect)

if(TICKWORK_RENDER AND TICKWORK_NET)
  add_subdirectory(launcher)
  add_subdirectory(stress)
  tickwork_add_to(tickwork-programs tickwork-stress)
endif()

if(TICKWORK_NET)
  add_subdirectory(skirmish)
endif()

if(TICKWORK_EXTRAS)
  add_subdirectory(bench)
  add_subdirectory(examples)
  tickwork_add_to(tickwork-programs tickwork-bench)
  if(TICKWORK_RENDER)
    add_subdirectory(draw_bench)
  endif()
endif()
