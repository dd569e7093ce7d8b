# The manual's code is compiled, and not run.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/manual.cpp)
add_custom_command(
  OUTPUT ${source}
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DOUTPUT=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
  DEPENDS ${pages} extract.cmake
  COMMENT "Extracting the manual's code"
  VERBATIM)

add_library(manual_code OBJECT ${source})
set_target_properties(manual_code PROPERTIES UNITY_BUILD OFF)
target_link_libraries(manual_code PRIVATE tickwork::net tickwork::imgui)
tickwork_gnu_flags(flags -O0 -w)
target_compile_options(manual_code PRIVATE ${flags})
tickwork_add_to(tickwork-tests manual_code)
