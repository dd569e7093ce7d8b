include(${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/glad.cmake)

find_package(glfw3 3.3 REQUIRED)

tickwork_library(render
  src/assets/gltf.cpp
  src/assets/gltf_accessor.cpp
  src/assets/gltf_scene.cpp
  src/assets/image.cpp
  src/assets/image_codec.cpp
  src/assets/model.cpp
  src/assets/shapes.cpp
  src/assets/srgb.cpp
  src/draw/column_buffer.cpp
  src/draw/gpu_model.cpp
  src/draw/guide_pass.cpp
  src/draw/mesh_library.cpp
  src/draw/object_pass.cpp
  src/draw/object_store.cpp
  src/draw/painter.cpp
  src/draw/pick_buffer.cpp
  src/draw/renderer.cpp
  src/draw/warm_up.cpp
  src/flat/atlas_library.cpp
  src/flat/damage.cpp
  src/flat/figure.cpp
  src/flat/figure_list.cpp
  src/flat/figure_pass.cpp
  src/flat/figure_store.cpp
  src/flat/flat_view.cpp
  src/flat/guides.cpp
  src/flat/text_layout.cpp
  src/gl/gl.cpp
  src/gl/gpu_timer.cpp
  src/gl/render_target.cpp
  src/overlay/font.cpp
  src/overlay/gui.cpp
  src/overlay/gui_input.cpp
  src/overlay/gui_sheet.cpp
  src/overlay/lane_panel.cpp
  src/overlay/loop_panel.cpp
  src/overlay/menus.cpp
  src/overlay/overlay.cpp
  src/overlay/panel.cpp
  src/scene/cameras.cpp
  src/scene/culling.cpp
  src/scene/optics.cpp
  src/scene/shot.cpp
  src/scene/slot_cache.cpp
  src/sketch/sketcher.cpp
  src/surface/display_server.cpp
  src/surface/gamepads.cpp
  src/surface/monitors.cpp
  src/surface/offscreen.cpp
  src/surface/wayland.cpp
  src/surface/window.cpp
  src/surface/x11.cpp
  src/text/face.cpp
  src/text/font.cpp
  src/text/glyph_atlas.cpp
  src/text/paragraph.cpp
  src/viewer/canvas.cpp
  src/viewer/director.cpp
  src/viewer/display.cpp
  src/viewer/event_router.cpp
  src/viewer/frame_input.cpp
  src/viewer/picker.cpp
  src/viewer/screenshots.cpp
  src/viewer/sights.cpp
  src/viewer/stage.cpp
  src/viewer/steering.cpp
  src/viewer/viewer.cpp)
target_compile_definitions(tickwork_render PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)
target_link_libraries(tickwork_render PUBLIC tickwork::runtime PRIVATE fmt::fmt glfw ${CMAKE_DL_LIBS})
tickwork_link_modules(tickwork_render egl freetype2 stb tinygltf wayland-client x11)

find_path(TICKWORK_UTF8CPP utf8.h PATH_SUFFIXES utf8cpp REQUIRED DOC "The headers of UTF8-CPP")
target_include_directories(tickwork_render SYSTEM PRIVATE ${TICKWORK_UTF8CPP})

# The macros and names of Xlib and stb would reach the other files of a unit. stb's code is not ours to sanitize.
set_source_files_properties(src/surface/x11.cpp src/assets/image_codec.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(src/assets/image_codec.cpp PROPERTIES COMPILE_OPTIONS "-w;-fno-sanitize=undefined")

# For an app that calls Dear ImGui itself.
add_library(tickwork_imgui INTERFACE)
add_library(tickwork::imgui ALIAS tickwork_imgui)
set_target_properties(tickwork_imgui PROPERTIES EXPORT_NAME imgui)
target_link_libraries(tickwork_imgui INTERFACE tickwork::render)

# Debian describes ImGui to pkg-config alone, and newer packages to CMake alone.
find_package(imgui CONFIG QUIET)
if(imgui_FOUND)
  set(TICKWORK_IMGUI_CONFIG ON PARENT_SCOPE)
  target_link_libraries(tickwork_render PRIVATE imgui::imgui)
  target_link_libraries(tickwork_imgui INTERFACE imgui::imgui)
else()
  tickwork_link_modules(tickwork_render imgui)
  target_link_libraries(tickwork_imgui INTERFACE PkgConfig::tickwork_imgui)
endif()

# Some packages keep the headers of ImGui's backends in a folder of their own.
list(TRANSFORM tickwork_imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE imgui_backends)
target_include_directories(tickwork_render SYSTEM PRIVATE ${imgui_backends})

tickwork_add_glad(tickwork_render)
tickwork_embed_shaders(tickwork_render
  shaders/dot.frag.glsl
  shaders/dot.vert.glsl
  shaders/figure.frag.glsl
  shaders/figure.vert.glsl
  shaders/line.frag.glsl
  shaders/line.vert.glsl
  shaders/mesh.frag.glsl
  shaders/mesh.vert.glsl
  shaders/object.glsl
  shaders/output.glsl
  shaders/ring.frag.glsl
  shaders/ring.vert.glsl
  shaders/sheet.frag.glsl
  shaders/sheet.vert.glsl
  shaders/sphere.frag.glsl
  shaders/sphere.vert.glsl
  shaders/view.glsl)

# For the tests and the benchmark, which reach past the public headers.
add_library(tickwork_render_internals INTERFACE)
target_include_directories(tickwork_render_internals INTERFACE src)
target_include_directories(tickwork_render_internals SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/generated/glad/include)
target_link_libraries(tickwork_render_internals INTERFACE tickwork::render)
