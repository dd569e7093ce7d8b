# tickwork_embed_shaders(target a.vert.glsl ...) gives the sources of `target` a header <shaders.hpp>, in which
# tw::detail::shaders::a_vert is the text of that file. The build runs this same file as a script to write it.

if(CMAKE_SCRIPT_MODE_FILE)
  set(text "#pragma once\n\nnamespace tw::detail::shaders {\n")
  foreach(shader IN LISTS SHADERS)
    get_filename_component(name "${shader}" NAME_WLE)
    string(MAKE_C_IDENTIFIER "${name}" name)
    file(READ "${shader}" source)
    string(APPEND text "inline constexpr const char* ${name} = R\"glsl(${source})glsl\";\n")
  endforeach()
  file(WRITE "${HEADER}" "${text}}\n")
  return()
endif()

function(tickwork_embed_shaders target)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated/shaders")
  add_custom_command(
    OUTPUT "${folder}/shaders.hpp"
    COMMAND "${CMAKE_COMMAND}" "-DSHADERS=${ARGN}" "-DHEADER=${folder}/shaders.hpp" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Embedding the shaders"
    VERBATIM)
  add_custom_target(${target}_shaders DEPENDS "${folder}/shaders.hpp")
  add_dependencies(${target} ${target}_shaders)
  tickwork_add_to(tickwork-generated ${target}_shaders)
  target_include_directories(${target} SYSTEM PRIVATE "${folder}")
endfunction()
