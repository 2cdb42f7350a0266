cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel")
project(rcg VERSION 0.1.0 DESCRIPTION "Finds contradictions in the files that instruct AI coding agents" LANGUAGES C CXX)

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

# Each module names the ones it may use, so imports run one way.
foreach(module support process model glob repo config vocabulary formats extract detect graph providers onnx semantic eval store diff explain report app server cli http)
  if(EXISTS "${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt")
    add_subdirectory(src/${module})
  endif()
endforeach()

include(cmake/Packaging.cmake)

if(RCG_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
