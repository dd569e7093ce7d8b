# The rules need no graphics and no sound library, so the benchmark and the tests link them too.
tickwork_app_library(skirmish_rules rules/battle.cpp rules/combat.cpp rules/commander.cpp rules/companies.cpp
  rules/effects.cpp rules/pathfinding.cpp rules/players.cpp rules/ranks.cpp rules/soldiers.cpp rules/terrain.cpp)
target_link_libraries(skirmish_rules PUBLIC tickwork::net)

if(TARGET tickwork_launcher AND TARGET tickwork_mixer)
  tickwork_program(tickwork-skirmish
    SOURCES main.cpp display/camera.cpp display/display.cpp display/ground.cpp display/hud.cpp display/menu.cpp
      display/models.cpp display/selection.cpp display/sounds.cpp
    LINK skirmish_rules tickwork::imgui tickwork_launcher tickwork_mixer)
  # It is on no hot path, and CLI11 takes long to optimise.
  if(CMAKE_BUILD_TYPE STREQUAL "Release")
    tickwork_optimise(0 SOURCES main.cpp)
  endif()
  tickwork_add_to(tickwork-programs tickwork-skirmish)
endif()
