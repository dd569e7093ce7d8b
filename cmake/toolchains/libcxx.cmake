# Clang and libc++ on Linux, which is as near to macOS as Debian comes. scripts/install-libraries fills the prefix
# with the C++ libraries, as Debian's own are built on libstdc++.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
list(PREPEND CMAKE_PREFIX_PATH "${root}/build/libraries/libcxx")
set(CMAKE_DISABLE_FIND_PACKAGE_OpenSceneGraph ON)
