tickwork_test(sim LINK tickwork::sim USE xxhash SOURCES
  access_test.cpp
  bulk_test.cpp
  cliffs_test.cpp
  commands_test.cpp
  events_test.cpp
  fusion_test.cpp
  grid_test.cpp
  hierarchy_test.cpp
  host_test.cpp
  lists_test.cpp
  publishing_test.cpp
  reactions_test.cpp
  schedule_test.cpp
  spawned_ids_test.cpp
  warnings_test.cpp
  world_test.cpp)
# It starts itself again, which a program under qemu cannot do. Windows's macros would reach the other files of a unit.
if(WIN32 OR (tickwork_system STREQUAL "linux" AND NOT CMAKE_CROSSCOMPILING))
  target_sources(sim_tests PRIVATE priority_test.cpp)
  set_source_files_properties(priority_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
endif()

# These are about what the optimiser makes of our loops, so they are built as an app would be. Those that need
# AVX-512 are a test of their own, which CTest shows as skipped where there is none.
tickwork_test(vector OPTIMISED FILTER "-*vx512*" LINK tickwork::sim SOURCES math_test.cpp simd_test.cpp)
tickwork_add_test(avx512 vector_tests --gtest_filter=*vx512*)
set_property(TEST avx512 PROPERTY SKIP_REGULAR_EXPRESSION "this processor lacks")

# The rest are about how an app is built, with the flags of GCC and Clang. A sanitizer adds nothing to them.
if(TICKWORK_SANITIZE OR MSVC)
  return()
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(fusing_flags -march=armv8.3-a)
  set(TICKWORK_HOST_HAS_FMA ${CMAKE_CROSSCOMPILING})  # qemu has all of it, and not every processor does.
else()
  set(fusing_flags -mavx2 -mfma -DGLM_FORCE_INTRINSICS)
  include(CheckCXXSourceRuns)
  check_cxx_source_runs("int main() { return __builtin_cpu_supports(\"fma\") && __builtin_cpu_supports(\"avx2\") ? 0 : 1; }"
    TICKWORK_HOST_HAS_FMA)
endif()
if(TICKWORK_HOST_HAS_FMA)
  tickwork_test(app_flags OPTIMISED LINK tickwork::sim SOURCES app_flags_test.cpp simd_test.cpp)
  target_compile_options(app_flags_tests PRIVATE ${fusing_flags})
else()
  message(STATUS "Apps that are built with FMA flags are not tested on this processor")
endif()

add_library(test_plugin SHARED plugin.cpp)
tickwork_configure(test_plugin)
set_target_properties(test_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(test_plugin PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_plugin PRIVATE tickwork::sim)
target_link_options(test_plugin PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
tickwork_test(plugin LINK tickwork::sim test_plugin SOURCES plugin_test.cpp)

if(CMAKE_CROSSCOMPILING)
  return()
endif()
string(REGEX MATCH Clang is_clang ${CMAKE_CXX_COMPILER_ID})
add_test(NAME misuse COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp
  "-DINCLUDES=$<TARGET_PROPERTY:tickwork_sim,INTERFACE_INCLUDE_DIRECTORIES>" "-DFLAGS=${CMAKE_CXX_FLAGS} $<$<NOT:$<BOOL:${TICKWORK_HAS_STOP_TOKEN}>>:-fexperimental-library>"
  -DIS_CLANG=$<BOOL:${is_clang}> -P ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cmake)
