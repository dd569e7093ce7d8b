find_package(benchmark REQUIRED)

tickwork_program(tickwork-draw-bench
  SOURCES main.cpp plain_drawing.cpp
  LINK tickwork_render_internals benchmark::benchmark fmt::fmt)
tickwork_embed_shaders(tickwork-draw-bench plain.frag.glsl plain.vert.glsl)
