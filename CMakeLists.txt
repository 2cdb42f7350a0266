cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel")
project(rcg VERSION 0.2.0 DESCRIPTION "Finds contradictions in the files that instruct AI coding agents" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

option(RCG_BUILD_TESTS "Build the tests" ON)
option(RCG_WERROR "Treat warnings as errors" OFF)
option(RCG_STATIC_LIBRARIES "Link the small libraries statically, for a faster start" ON)

include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)

# A module uses only those before it, and only those that it names. tests/layering holds it to that.
foreach(module support process model glob repo config vocabulary mentions formats extract checks judge graph providers onnx semantic eval
               store diff related policy review explain facts stale lint engine results commands report server lsp cli http)
  add_subdirectory(src/${module})
endforeach()

include(cmake/Packaging.cmake)

if(RCG_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
