# conda-forge's compiler and libraries, and nothing of the machine's. scripts/install-libraries makes the environment.
get_filename_component(prefix "${CMAKE_CURRENT_LIST_DIR}/../../build/libraries/conda" ABSOLUTE)
set(CMAKE_C_COMPILER "${prefix}/bin/x86_64-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${prefix}/bin/x86_64-conda-linux-gnu-g++")
# As activating the environment would. Its linker otherwise misses the libraries that other libraries need.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-rpath-link,\"${prefix}/lib\"")

set(CMAKE_PREFIX_PATH "${prefix}")
set(CMAKE_FIND_ROOT_PATH "${prefix}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
