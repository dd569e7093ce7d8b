# tickwork_add_glad(target) generates the OpenGL loader and compiles it into `target`, whose sources include <glad/gl.h>.
# The functions are members of a struct, one for each context, so that two viewers share no state.

find_program(TICKWORK_GLAD glad REQUIRED DOC "The glad 2 generator, from Debian's python3-glad or Python's glad2")

function(tickwork_add_glad target)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated/glad")
  add_custom_command(
    OUTPUT "${folder}/src/gl.c" "${folder}/include/glad/gl.h"
    COMMAND "${TICKWORK_GLAD}" --quiet --reproducible --api gl:core=4.1 --extensions GL_ARB_buffer_storage,GL_KHR_debug
            --out-path "${folder}" c --mx
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
  add_custom_target(${target}_glad DEPENDS "${folder}/include/glad/gl.h")
  add_dependencies(${target} ${target}_glad)
  tickwork_add_to(tickwork-generated ${target}_glad)
  target_sources(${target} PRIVATE "${folder}/src/gl.c" "${folder}/include/glad/gl.h")
  set_source_files_properties("${folder}/src/gl.c" PROPERTIES COMPILE_OPTIONS -w SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(${target} SYSTEM PRIVATE "${folder}/include")
endfunction()
