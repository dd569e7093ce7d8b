if(CMAKE_CROSSCOMPILING_EMULATOR AND CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  # Under qemu a program cannot start itself again, and the code that Mesa 22's llvmpipe makes for MSAA crashes.
  set(filter FILTER "-*DeathTest.*:*.SmoothsEdgesWithMsaa:Shaders.AllPassGlslang*:SeeThroughView.ShowsThe3DScene*")
endif()

tickwork_test(render ${filter}
  SOURCES
    animation_test.cpp
    assets_test.cpp
    canvas_test.cpp
    damage_test.cpp
    drawing_test.cpp
    frames_test.cpp
    gltf_extensions_test.cpp
    gltf_rig_test.cpp
    gltf_test.cpp
    interpolation_test.cpp
    lighting_test.cpp
    lod_test.cpp
    menu_test.cpp
    mouse_test.cpp
    picking_test.cpp
    platform_test.cpp
    png_test.cpp
    skinning_test.cpp
    stb.cpp
    text_test.cpp
    view_2d_test.cpp
    viewer_test.cpp
    views_test.cpp
    window_test.cpp
  LINK tickwork_render_internals tickwork::imgui USE draco meshoptimizer stb)
target_compile_definitions(render_tests PRIVATE TICKWORK_SHADERS="${PROJECT_SOURCE_DIR}/render/shaders")
set_source_files_properties(stb.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(TICKWORK_EGL)
  target_compile_definitions(render_tests PRIVATE TICKWORK_EGL)
endif()
if(NOT TICKWORK_SANITIZE)
  target_sources(render_tests PRIVATE allocation_test.cpp)
endif()

add_test(NAME render_layout
  COMMAND ${CMAKE_COMMAND} -DSOURCES=${PROJECT_SOURCE_DIR}/render/src -P ${CMAKE_CURRENT_SOURCE_DIR}/layout.cmake)
