# Writes the C++ blocks of the Markdown files PAGES to the one source file OUTPUT, so that the compiler checks them.
#
# A block with `int main` or a static member stands alone. The others of a page are statements of one function, each in a scope inside that
# of the one before, and may use `sim`, `viewer` and `loop`.

cmake_minimum_required(VERSION 3.22)

set(code [[
#include <fstream>
#include <iostream>
#include <tickwork/net.hpp>
#include <tickwork/render.hpp>
#include <tickwork/render/imgui.hpp>
#include <tickwork/sim.hpp>
#include <tickwork/sim/inspector.hpp>
using namespace std::chrono_literals;
]])
set(count 0)

foreach(page IN LISTS PAGES)
  file(READ "${page}" rest)
  set(statements "")
  set(closing "")
  while(TRUE)
    string(FIND "${rest}" "```cpp\n" start)
    if(start EQUAL -1)
      break()
    endif()
    math(EXPR start "${start} + 7")
    string(SUBSTRING "${rest}" ${start} -1 rest)
    string(FIND "${rest}" "```" end)
    string(SUBSTRING "${rest}" 0 ${end} block)
    string(REGEX REPLACE "#include [^\n]*" "" block "${block}")
    math(EXPR count "${count} + 1")
    set(block "#line 1 \"${page}, block ${count}\"\n${block}")
    if(block MATCHES "int main\\(|static constexpr")
      string(APPEND code "namespace block_${count} {\n${block}}\n")
    else()
      string(APPEND statements "{\n${block}")
      string(APPEND closing "}")
    endif()
  endwhile()
  if(closing)
    string(APPEND code
      "void page_${count}(tw::Simulation& sim, tw::Viewer& viewer, tw::Loop& loop) {\n${statements}${closing}}\n")
  endif()
endforeach()

if(count EQUAL 0)
  message(FATAL_ERROR "The pages have no C++ blocks")
endif()
file(WRITE "${OUTPUT}" "${code}")
