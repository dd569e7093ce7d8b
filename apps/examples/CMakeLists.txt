# tickwork_example(hello tickwork::sim) makes tickwork-hello from hello/main.cpp.
function(tickwork_example name)
  string(REPLACE _ - program tickwork-${name})
  tickwork_program(${program} SOURCES ${name}/main.cpp LINK ${ARGN})
endfunction()

tickwork_example(rollback tickwork::sim)
tickwork_example(server tickwork::sim)
tickwork_example(task_graph tickwork::runtime)

if(TICKWORK_RENDER)
  tickwork_example(asteroids tickwork::sim tickwork::imgui)
  tickwork_example(hello tickwork::sim tickwork::render)
  tickwork_example(moths tickwork::sim tickwork::render)
  tickwork_example(own_world tickwork::render)
  tickwork_add_to(tickwork-programs tickwork-asteroids tickwork-hello tickwork-moths)

  tickwork_program(tickwork-coins-alone SOURCES coins/alone.cpp LINK tickwork::sim tickwork::render)
  if(TICKWORK_NET)
    tickwork_program(tickwork-coins-together SOURCES coins/together.cpp LINK tickwork::net tickwork::render)
  endif()

  if(TARGET tickwork_mixer)
    tickwork_example(sound tickwork_mixer tickwork::render)
  endif()

  find_package(box2d 2.4 QUIET)
  if(box2d_FOUND)
    tickwork_example(box2d tickwork::sim tickwork::render box2d::box2d)
  endif()
endif()
