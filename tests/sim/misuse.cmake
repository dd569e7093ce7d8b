# Compiles SOURCE, and checks the compiler's messages against its `// error:` and `// warning:` comments: each must
# come, and from GCC no other. The headers count as the system's, as those of an installed package do.

cmake_minimum_required(VERSION 3.22)

list(REMOVE_ITEM INCLUDES /usr/include)
list(TRANSFORM INCLUDES PREPEND -isystem)
set(ENV{LC_ALL} C)
separate_arguments(flags UNIX_COMMAND "${FLAGS}")
if(IS_CLANG)
  list(APPEND flags -ferror-limit=0)
endif()
execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only ${flags} ${INCLUDES} ${SOURCE} ERROR_VARIABLE output)

# Semicolons and brackets would split CMake's lists.
string(REGEX REPLACE "[][;]" "" output "${output}")
string(REGEX MATCHALL "[0-9]: (error|warning): [^\n]*" given "${output}")
file(STRINGS ${SOURCE} comments REGEX "// (error|warning): ")

foreach(comment IN LISTS comments)
  string(REGEX MATCH "// (error|warning): (.*)" expected "${comment}")
  set(pattern "${CMAKE_MATCH_1}: .*${CMAKE_MATCH_2}")
  set(found "${given}")
  list(FILTER found INCLUDE REGEX "${pattern}")
  if(NOT found)
    message(SEND_ERROR "The compiler did not give ${expected}")
    continue()
  endif()
  list(GET found 0 first)
  list(FIND given "${first}" place)
  list(REMOVE_AT given ${place})
endforeach()

if(NOT comments)
  message(SEND_ERROR "${SOURCE} expects no message")
endif()
if(IS_CLANG)
  return()  # It repeats each warning, and after an assertion it reports all that depended on it.
endif()
foreach(other IN LISTS given)
  message(SEND_ERROR "The compiler also gave ${other}")
endforeach()
