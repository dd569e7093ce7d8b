tickwork_test(render
  SOURCES
    blend_test.cpp
  LINK tickwork_render_internals)
