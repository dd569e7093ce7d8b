# Dear ImGui comes with no build. scripts/install-libraries puts this in its folder as CMakeLists.txt.
cmake_minimum_required(VERSION 3.22)
project(imgui LANGUAGES CXX)

add_library(imgui imgui.cpp imgui_demo.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp)
target_include_directories(imgui PRIVATE . ${CMAKE_INSTALL_PREFIX}/include/stb)
file(GLOB headers *.h backends/imgui_impl_opengl3.h)
install(FILES ${headers} TYPE INCLUDE)
install(TARGETS imgui EXPORT imgui-config INCLUDES DESTINATION include)
install(EXPORT imgui-config NAMESPACE imgui:: DESTINATION lib/cmake/imgui)
