# Stands in for the dependencies in a cross build that links nothing. Their headers are the same on every platform, and
# come after the compiler's own.
foreach(name cli11 draco enet fast_float fmt freetype glfw glm imgui json meshoptimizer sodium spng stb tbb uriparser
    utf8cpp xxhash zstd)
  add_library(tickwork_uses::${name} INTERFACE IMPORTED)
endforeach()
foreach(folder . freetype2 imgui imgui/backends stb utf8cpp)
  add_compile_options(-idirafter/usr/include/${folder})
endforeach()
