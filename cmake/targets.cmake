# What every target of ours has in common. Warning flags are PRIVATE, so none reaches an app that links us.

function(tickwork_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    # A unity build includes each source, and GCC then takes its file-local types for a header's.
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>
    $<$<BOOL:${TICKWORK_WERROR}>:-Werror>)
  if(TICKWORK_SANITIZE)
    target_compile_options(${target} PUBLIC -fsanitize=${TICKWORK_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${TICKWORK_SANITIZE})
  endif()
endfunction()

# tickwork_library(sim a.cpp b.cpp) makes tickwork::sim, with the headers in include/ public and those in src/ private.
function(tickwork_library name)
  add_library(tickwork_${name} STATIC ${ARGN})
  add_library(tickwork::${name} ALIAS tickwork_${name})
  set_target_properties(tickwork_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(tickwork_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
  tickwork_configure(tickwork_${name})
  # Someone who only uses the library builds it once, and as one unit that takes a third of the time.
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(tickwork_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  if(TICKWORK_ALWAYS_OPTIMISE)
    target_compile_options(tickwork_${name} PRIVATE $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:-O2>)
  endif()
endfunction()

# tickwork_keep_unfused(a.cpp) is for a file whose arithmetic reaches a simulation's state. Under FMA flags, the
# vectoriser of GCC 12.1 and 12.2 would fuse it.
function(tickwork_keep_unfused source)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
  endif()
endfunction()

# tickwork_link_modules(target egl stb) links pkg-config's modules, under names that no app's own can clash with.
function(tickwork_link_modules target)
  foreach(module IN LISTS ARGN)
    pkg_check_modules(tickwork_${module} REQUIRED IMPORTED_TARGET GLOBAL ${module})
    target_link_libraries(${target} PRIVATE PkgConfig::tickwork_${module})
  endforeach()
endfunction()

# tickwork_program(name SOURCES a.cpp LINK tickwork::sim)
function(tickwork_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  tickwork_configure(${name})
  if(TICKWORK_SANITIZE MATCHES "address")
    set(source ${PROJECT_SOURCE_DIR}/tests/support/keep_libraries.cpp)
    target_sources(${name} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()

# tickwork_add_to(group target) has the target `group`, such as tickwork-programs, build `target` too.
function(tickwork_add_to group)
  if(NOT TARGET ${group})
    add_custom_target(${group})
  endif()
  add_dependencies(${group} ${ARGN})
endfunction()
