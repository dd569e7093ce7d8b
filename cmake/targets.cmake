# What every target of ours has in common.

function(tickwork_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  tickwork_add_warnings(${target})
  if(TICKWORK_SANITIZE)
    target_compile_options(${target} PUBLIC -fsanitize=${TICKWORK_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${TICKWORK_SANITIZE})
  endif()
endfunction()

# tickwork_library(sim a.cpp b.cpp) makes tickwork::sim, with the headers in include/ public and those in src/ private.
function(tickwork_library name)
  add_library(tickwork_${name} ${ARGN})
  add_library(tickwork::${name} ALIAS tickwork_${name})
  # Much of the engine is in its headers, so each version has an ABI of its own.
  set_target_properties(tickwork_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
    SOVERSION ${PROJECT_VERSION} WINDOWS_EXPORT_ALL_SYMBOLS ON)
  if(BUILD_SHARED_LIBS)
    set_target_properties(tickwork_${name} PROPERTIES CXX_VISIBILITY_PRESET default)  # Whatever an app's own is.
    target_compile_definitions(tickwork_${name} PUBLIC TICKWORK_SHARED)
    # Without this GCC would inline nothing, in case the app replaces it.
    target_compile_options(tickwork_${name} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-semantic-interposition>)
  endif()
  target_include_directories(tickwork_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
  tickwork_configure(tickwork_${name})
  if(TICKWORK_UNITY_BUILD)
    set_target_properties(tickwork_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  if(TICKWORK_ALWAYS_OPTIMISE AND NOT MSVC)
    tickwork_gnu_flags(flag -O2)
    target_compile_options(tickwork_${name} PRIVATE $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:${flag}>)
  endif()
endfunction()

# tickwork_use(target PUBLIC glm PRIVATE fmt HEADERS json) links those of dependencies.cmake. An app that links the
# installed library needs none of the HEADERS.
function(tickwork_use target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;HEADERS")
  set(tickwork_missing "")
  tickwork_find(${arg_PUBLIC} ${arg_PRIVATE} ${arg_HEADERS})
  if(tickwork_missing)
    list(JOIN tickwork_missing ", " names)
    message(FATAL_ERROR "${target} needs ${names}: install each one's development package, or add its prefix to "
      "CMAKE_PREFIX_PATH. docs/platforms.md lists the packages.")
  endif()
  set_property(TARGET ${target} APPEND PROPERTY TICKWORK_NEEDS ${arg_PUBLIC} ${arg_PRIVATE})
  list(TRANSFORM arg_PUBLIC PREPEND tickwork_uses::)
  list(TRANSFORM arg_PRIVATE PREPEND tickwork_uses::)
  list(TRANSFORM arg_HEADERS REPLACE ".+" "$<BUILD_INTERFACE:tickwork_uses::\\0>")
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} ${arg_HEADERS})
endfunction()

# tickwork_program(name SOURCES a.cpp LINK tickwork::sim USE json)
function(tickwork_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;USE")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  tickwork_use(${name} PRIVATE ${arg_USE})
  tickwork_configure(${name})
  if(WIN32)
    # Its arguments, and the names that it gives to the C library, are then in UTF-8.
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/utf8.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
  endif()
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
