tickwork_test(render
  SOURCES
    blend_test.cpp
    damage_test.cpp
    drawing_test.cpp
    flat_test.cpp
    gltf_test.cpp
    picking_test.cpp
    png_test.cpp
    viewer_test.cpp
    views_test.cpp
    window_test.cpp
  LINK tickwork_render_internals)
if(NOT TICKWORK_SANITIZE)
  target_sources(render_tests PRIVATE allocation_test.cpp)
endif()
