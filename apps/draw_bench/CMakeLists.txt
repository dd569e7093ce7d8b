find_package(benchmark REQUIRED)

tickwork_program(tickwork-draw-bench
  SOURCES canvas.cpp cost_model.cpp crowds.cpp plain_crowd.cpp plain_spheres.cpp redraw.cpp spheres.cpp
  LINK tickwork_crowd_models tickwork_render_internals benchmark::benchmark_main USE fmt)
tickwork_embed_shaders(tickwork-draw-bench
  plain_crowd.frag.glsl plain_crowd.vert.glsl plain_spheres.frag.glsl plain_spheres.vert.glsl)
