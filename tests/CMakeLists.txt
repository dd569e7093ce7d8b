find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

if(TICKWORK_SANITIZE)
  add_compile_definitions(TICKWORK_SANITIZED)
elseif(CMAKE_CROSSCOMPILING_EMULATOR)
  add_compile_definitions(TICKWORK_EMULATED)
endif()

# Some tests start our programs from a POSIX shell. For other builds, scripts/check-platforms runs those.
if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  set(tickwork_has_shell ON)
endif()

# tickwork_add_test(name program arguments...). The target tickwork-tests builds what the tests need, and no more.
function(tickwork_add_test name program)
  add_test(NAME ${name} COMMAND ${program} ${ARGN} COMMAND_EXPAND_LISTS)
  tickwork_add_to(tickwork-tests ${program})
  set_property(TEST ${name} PROPERTY ENVIRONMENT
    "RC_PARAMS=seed=1"
    "TSAN_OPTIONS=suppressions='${PROJECT_SOURCE_DIR}/tests/races.supp'"
    "LSAN_OPTIONS=suppressions='${PROJECT_SOURCE_DIR}/tests/leaks.supp':print_suppressions=0")
endfunction()

# tickwork_test(name SOURCES a_test.cpp LINK tickwork::sim) makes one program, which is one test to CTest.
# Tests may include from tests/support, and from the src/ folder of the layer that they are named after.
function(tickwork_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMISED" "FILTER" "SOURCES;LINK;USE")
  tickwork_program(${name}_tests SOURCES ${arg_SOURCES} LINK ${arg_LINK} GTest::gmock GTest::gtest_main rapidcheck
    USE fmt ${arg_USE})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/${name}/src)
  # Tests are slow to compile and quick to run, so each program is one unit, and most need no optimising.
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(NOT arg_OPTIMISED)
    tickwork_optimise(0 ${name}_tests)
  endif()
  tickwork_add_test(${name} ${name}_tests --gtest_brief=1 $<$<BOOL:${arg_FILTER}>:--gtest_filter=${arg_FILTER}>)
endfunction()

add_subdirectory(runtime)
add_subdirectory(sim)
add_subdirectory(time)
if(TICKWORK_INSPECTOR)
  add_subdirectory(inspector)
  add_subdirectory(programs)
endif()
if(TICKWORK_NET)
  add_subdirectory(net)
endif()
if(TICKWORK_APPS)
  add_subdirectory(apps)
endif()
if(TARGET skirmish_rules)
  add_subdirectory(skirmish)
endif()
if(TICKWORK_RENDER)
  add_subdirectory(render)
endif()
# It asks Linux what has leaked.
if(TICKWORK_RENDER AND TICKWORK_NET AND TICKWORK_INSPECTOR AND tickwork_system STREQUAL "linux")
  add_subdirectory(chaos)
endif()
if(TICKWORK_RENDER AND TICKWORK_NET AND TICKWORK_INSPECTOR AND NOT TICKWORK_SANITIZE)
  add_subdirectory(docs)
endif()
