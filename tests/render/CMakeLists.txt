tickwork_test(render
  SOURCES
    assets_test.cpp
    blend_test.cpp
    canvas_test.cpp
    damage_test.cpp
    drawing_test.cpp
    flat_test.cpp
    gltf_test.cpp
    menu_test.cpp
    mouse_test.cpp
    picking_test.cpp
    platform_test.cpp
    png_test.cpp
    text_test.cpp
    viewer_test.cpp
    views_test.cpp
    window_test.cpp
  LINK tickwork_render_internals tickwork::imgui PkgConfig::tickwork_egl PkgConfig::tickwork_stb)
target_compile_definitions(render_tests PRIVATE EGL_NO_X11)
if(NOT TICKWORK_SANITIZE)
  target_sources(render_tests PRIVATE allocation_test.cpp)
endif()
