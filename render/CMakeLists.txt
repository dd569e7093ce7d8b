include(${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/glad.cmake)

tickwork_library(render
  src/2d/canvas/canvas_tessellator.cpp
  src/2d/figures/atlas_library.cpp
  src/2d/figures/figure.cpp
  src/2d/figures/figure_list.cpp
  src/2d/figures/figure_pass.cpp
  src/2d/figures/figure_store.cpp
  src/2d/figures/guides.cpp
  src/2d/figures/text_layout.cpp
  src/2d/figures/view_2d.cpp
  src/2d/text/built_in_font.cpp
  src/2d/text/face.cpp
  src/2d/text/font.cpp
  src/2d/text/glyph_atlas.cpp
  src/2d/text/paragraph.cpp
  src/3d/draw/gpu_model.cpp
  src/3d/draw/guide_pass.cpp
  src/3d/draw/instancer.cpp
  src/3d/draw/mesh_library.cpp
  src/3d/draw/object_pass.cpp
  src/3d/draw/object_store.cpp
  src/3d/draw/programs.cpp
  src/3d/draw/shadow_maps.cpp
  src/3d/draw/slot_cache.cpp
  src/3d/draw/view_uniforms.cpp
  src/3d/gltf/accessor.cpp
  src/3d/gltf/document.cpp
  src/3d/gltf/load_model.cpp
  src/3d/gltf/materials.cpp
  src/3d/gltf/nodes.cpp
  src/3d/gltf/primitive.cpp
  src/3d/gltf/scene.cpp
  src/3d/gltf/skins.cpp
  src/3d/models/appearance.cpp
  src/3d/models/lod.cpp
  src/3d/models/model.cpp
  src/3d/models/part_simplifier.cpp
  src/3d/models/preparation.cpp
  src/3d/models/rest_pose.cpp
  src/3d/models/rig.cpp
  src/3d/models/shapes.cpp
  src/3d/models/validation.cpp
  src/3d/models/welding.cpp
  src/3d/renderer_3d.cpp
  src/3d/scene/cascades.cpp
  src/3d/scene/chunk_culling.cpp
  src/3d/scene/draw_list.cpp
  src/3d/scene/playback.cpp
  src/3d/scene/scene_builder.cpp
  src/frame/compositor.cpp
  src/frame/pick_buffer.cpp
  src/frame/renderer.cpp
  src/frame/warm_up.cpp
  src/overlay/gui.cpp
  src/overlay/gui_input.cpp
  src/overlay/gui_texture.cpp
  src/overlay/lane_panel.cpp
  src/overlay/loop_panel.cpp
  src/overlay/menus.cpp
  src/overlay/overlay.cpp
  src/overlay/panel.cpp
  src/shared/ancestor_watch.cpp
  src/shared/assets/image.cpp
  src/shared/assets/image_codec.cpp
  src/shared/assets/png.cpp
  src/shared/assets/srgb.cpp
  src/shared/damage.cpp
  src/shared/gl/device_buffer.cpp
  src/shared/gl/frame_slots.cpp
  src/shared/gl/gl.cpp
  src/shared/gl/gpu_timer.cpp
  src/shared/gl/render_target.cpp
  src/shared/gl/uploader.cpp
  src/shared/projection.cpp
  src/shared/render_view.cpp
  src/surface/display_server.cpp
  src/surface/gamepads.cpp
  src/surface/glfw_window.cpp
  src/surface/monitors.cpp
  src/surface/system/${tickwork_system}.cpp
  src/surface/window.cpp
  src/viewer/camera_controller.cpp
  src/viewer/cameras.cpp
  src/viewer/canvas.cpp
  src/viewer/display.cpp
  src/viewer/event_router.cpp
  src/viewer/frame_input.cpp
  src/viewer/picker.cpp
  src/viewer/screenshots.cpp
  src/viewer/stage.cpp
  src/viewer/stage_picking.cpp
  src/viewer/view_setup.cpp
  src/viewer/viewer.cpp)
if(TICKWORK_INSPECTOR)
  target_sources(tickwork_render PRIVATE
    src/overlay/inspector/field_panel.cpp
    src/overlay/inspector/findings.cpp
    src/overlay/inspector/link.cpp
    src/overlay/inspector/series_plot.cpp
    src/overlay/inspector/tables.cpp
    src/overlay/inspector/time_bar.cpp
    src/overlay/inspector/window.cpp)
endif()
target_compile_definitions(tickwork_render PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(tickwork_render PUBLIC tickwork::runtime PRIVATE ${CMAKE_DL_LIBS})
tickwork_use(tickwork_render PRIVATE draco fmt freetype glfw imgui meshoptimizer sodium spng uriparser
  HEADERS json stb utf8cpp)

if(tickwork_system STREQUAL "linux")
  target_sources(tickwork_render PRIVATE src/surface/system/wayland.cpp src/surface/system/x11.cpp)
  tickwork_use(tickwork_render PRIVATE wayland x11)
elseif(APPLE)
  target_link_libraries(tickwork_render PRIVATE "-framework OpenGL")
endif()
if(TICKWORK_EGL)
  target_sources(tickwork_render PRIVATE src/surface/system/offscreen_egl.cpp)
  target_compile_definitions(tickwork_render PRIVATE EGL_NO_X11)
  tickwork_use(tickwork_render PRIVATE egl)
else()
  target_sources(tickwork_render PRIVATE src/surface/system/offscreen_glfw.cpp)
endif()

# The macros and names of Xlib, Apple's OpenGL and stb would reach the other files of a unit.
set_source_files_properties(src/surface/system/macos.cpp src/surface/system/x11.cpp src/shared/assets/image_codec.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# stb's code is not ours to sanitize.
tickwork_gnu_flags(flags -w -fno-sanitize=undefined)
set_source_files_properties(src/shared/assets/image_codec.cpp PROPERTIES COMPILE_OPTIONS "${flags}")

# For an app that calls Dear ImGui itself.
add_library(tickwork_imgui INTERFACE)
add_library(tickwork::imgui ALIAS tickwork_imgui)
set_target_properties(tickwork_imgui PROPERTIES EXPORT_NAME imgui)
target_link_libraries(tickwork_imgui INTERFACE tickwork::render tickwork_uses::imgui)

tickwork_add_glad(tickwork_render)
tickwork_embed_shaders(tickwork_render
  shaders/2d/figure.frag.glsl
  shaders/2d/figure.vert.glsl
  shaders/3d/dot.frag.glsl
  shaders/3d/dot.vert.glsl
  shaders/3d/instance.vert.glsl
  shaders/3d/interpolation.glsl
  shaders/3d/joints.vert.glsl
  shaders/3d/light.glsl
  shaders/3d/line.frag.glsl
  shaders/3d/line.vert.glsl
  shaders/3d/matrix.glsl
  shaders/3d/mesh.frag.glsl
  shaders/3d/mesh.vert.glsl
  shaders/3d/nodes.vert.glsl
  shaders/3d/object.glsl
  shaders/3d/output.glsl
  shaders/3d/rig.glsl
  shaders/3d/ring.frag.glsl
  shaders/3d/ring.vert.glsl
  shaders/3d/sphere.frag.glsl
  shaders/3d/sphere.vert.glsl
  shaders/3d/style.glsl
  shaders/3d/view.glsl
  shaders/shared/fullscreen.vert.glsl
  shaders/shared/gui.frag.glsl
  shaders/shared/resolve.frag.glsl)

# For the tests and the benchmark, which reach past the public headers.
add_library(tickwork_render_internals INTERFACE)
target_include_directories(tickwork_render_internals INTERFACE src)
target_include_directories(tickwork_render_internals SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/generated/glad/include)
target_link_libraries(tickwork_render_internals INTERFACE tickwork::render)
