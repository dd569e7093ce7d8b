tickwork_test(scenes LINK tickwork_scenes SOURCES scenes_test.cpp)
if(TICKWORK_RENDER)
  target_sources(scenes_tests PRIVATE crowd_test.cpp)
  target_link_libraries(scenes_tests PRIVATE tickwork_crowd_models)
endif()

# A sanitizer brings its own operator new.
if(NOT TICKWORK_SANITIZE)
  tickwork_test(allocation LINK tickwork_scenes SOURCES allocation_test.cpp)
endif()

if(TARGET tickwork-stress AND tickwork_has_shell)
  tickwork_test(programs USE glm json SOURCES command_line_test.cpp desktop_test.cpp match_test.cpp window_test.cpp)
  target_compile_definitions(programs_tests PRIVATE TICKWORK_BIN="$<TARGET_FILE_DIR:tickwork-stress>"
    TICKWORK_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures" TICKWORK_WAYLAND_GLFW="${PROJECT_SOURCE_DIR}/build/wayland-glfw")
  tickwork_program(own_window SOURCES own_window.cpp LINK tickwork::render USE glfw)
  target_compile_definitions(own_window PRIVATE GLFW_INCLUDE_NONE)
  add_dependencies(programs_tests tickwork-programs own_window)
  if(TICKWORK_INSPECTOR)
    target_sources(programs_tests PRIVATE inspector_window_test.cpp)
  endif()
  if(TARGET tickwork-skirmish)
    target_sources(programs_tests PRIVATE skirmish_test.cpp)
  endif()
  if(TICKWORK_EXTRAS)
    target_sources(programs_tests PRIVATE extras_test.cpp)
  endif()
endif()

if(TARGET tickwork_mixer)
  tickwork_test(sound LINK tickwork_mixer tickwork_common SOURCES sound_test.cpp)
endif()

if(NOT tickwork_has_shell)
  return()
endif()

# tickwork_example_test(server "shell command" "what it must print")
function(tickwork_example_test name command expected)
  if(TARGET tickwork-${name})
    string(REPLACE PROGRAM "'$<TARGET_FILE:tickwork-${name}>'" command "${command}")
    add_test(NAME example-${name} COMMAND env -u DISPLAY -u WAYLAND_DISPLAY sh -c "${command} && echo ended")
    tickwork_add_to(tickwork-tests tickwork-${name})
    set_property(TEST example-${name} PROPERTY PASS_REGULAR_EXPRESSION "${expected}.*ended")
  endif()
endfunction()

tickwork_example_test(asteroids PROGRAM "score [1-9][0-9]* after 600 ticks, and a rewind gives the same state")
tickwork_example_test(box2d PROGRAM "100 boxes have landed")
tickwork_example_test(own-world PROGRAM "10 ticks, [1-9]")
tickwork_example_test(rollback PROGRAM "[1-9][0-9]+ rollbacks, and the peers agree")
# Its input stays open until the line has come: the reader of its output holds the other end of the pipe.
tickwork_example_test(server
  "rm -f server.pipe && mkfifo server.pipe && timeout 60 PROGRAM <server.pipe | (exec 3>server.pipe && echo spawn 300 >&3 && grep -m1 ' 300 ')"
  "tick [1-9][0-9]*, 300 objects")
tickwork_example_test(task-graph PROGRAM "pi is about 3.14159")

# The manual says that a network takes about ten lines.
add_test(NAME example-coins WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/apps/examples/coins
  COMMAND sh -c "diff alone.cpp together.cpp | grep -c '^>'")
set_property(TEST example-coins PROPERTY PASS_REGULAR_EXPRESSION "^1[0-3]\n")
