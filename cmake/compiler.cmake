# The flags, for the compilers that know them. Those in generator expressions are chosen again by an app that links us,
# which may have another compiler.

# tickwork_gnu_flags(out -Wall ...) gives flags of GCC and Clang. clang-cl takes them behind a prefix.
function(tickwork_gnu_flags out)
  if(MSVC)
    list(TRANSFORM ARGN PREPEND /clang:)
  endif()
  list(TRANSFORM ARGN REPLACE ".+" "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang,IntelLLVM>:\\0>")
  set(${out} "${ARGN}" PARENT_SCOPE)
endfunction()

# tickwork_optimise(0 target) or tickwork_optimise(0 SOURCES a.cpp) sets the level, from 0 to 3. MSVC keeps the build's.
function(tickwork_optimise level)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" SOURCES)
  tickwork_gnu_flags(flag -O${level})
  if(arg_SOURCES)
    set_property(SOURCE ${arg_SOURCES} APPEND PROPERTY COMPILE_OPTIONS ${flag})
  else()
    target_compile_options(${arg_UNPARSED_ARGUMENTS} PRIVATE ${flag})
  endif()
endfunction()

# They are PRIVATE, so none reaches an app that links us.
function(tickwork_add_warnings target)
  set(flags -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
  if(TICKWORK_WERROR)
    list(APPEND flags -Werror)
  endif()
  tickwork_gnu_flags(flags ${flags})
  target_compile_options(${target} PRIVATE ${flags}
    # A unity build includes each source, and GCC then takes its file-local types for a header's.
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>
    # On ARM64 it notes each argument that it passes otherwise than GCC 9 did.
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-psabi>
    $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/W3>)
  if(MSVC)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  endif()
endfunction()

# What the runtime's headers need, in our files and in an app's.
function(tickwork_add_language_flags target)
  # A fused multiply-add rounds differently, and only some processors have one. Code outside systems needs the flag too,
  # because the linker keeps one copy of each of GLM's functions, and a system may get that copy.
  tickwork_gnu_flags(flags -ffp-contract=off)
  target_compile_options(${target} PUBLIC ${flags} "$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/utf-8;/bigobj;/Zc:preprocessor>")
  if(WIN32)
    target_compile_definitions(${target} PUBLIC NOMINMAX)
  endif()
  if(MINGW)
    # GCC spills AVX registers to a stack that it has not aligned for them. A unit may have too many sections.
    target_compile_options(${target} PUBLIC "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move,-mbig-obj>")
  endif()

  # libc++ has had `std::stop_token` since version 18, and has hidden it until 20.
  include(CheckCXXSourceCompiles)
  set(CMAKE_CXX_STANDARD 20)
  check_cxx_source_compiles("#include <stop_token>\nint main() { std::stop_source source; }" TICKWORK_HAS_STOP_TOKEN)
  if(NOT TICKWORK_HAS_STOP_TOKEN)
    target_compile_options(${target} PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>:-fexperimental-library>)
  endif()
endfunction()

# What systems need. They are compiled in the app's own files.
function(tickwork_add_system_flags target)
  tickwork_gnu_flags(flags
    # With no traps and no errno to keep, comparisons and square roots can be vectorised.
    -fno-trapping-math -fno-math-errno
    # Linux on ARM is alone in giving `char` no sign.
    -fsigned-char)
  # At -O2 GCC otherwise vectorises only loops that leave no remainder.
  target_compile_options(${target} PUBLIC ${flags} $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fvect-cost-model=dynamic>)

  # See <tickwork/sim/detail/unfused.hpp>. This links no OpenMP library, and starts no thread.
  set(gcc $<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,12.3>>)
  target_compile_options(${target} PUBLIC "$<${gcc}:-fopenmp-simd;-fsimd-cost-model=dynamic>")
  target_compile_definitions(${target} PUBLIC $<${gcc}:TICKWORK_OPENMP_SIMD>)
endfunction()

# tickwork_keep_unfused(a.cpp) is for a file whose arithmetic reaches a simulation's state. Under FMA flags, the
# vectoriser of GCC 12.1 and 12.2 would fuse it.
function(tickwork_keep_unfused source)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
  endif()
endfunction()
