# Builds for the platform $RCG_PLATFORM with Zig's clang and libc++, against the libraries in build-dist/PLATFORM/prefix.
# scripts/dist.sh sets the environment, and writes the programs that call Zig.
set(platform_folder "${CMAKE_CURRENT_LIST_DIR}/../build-dist/$ENV{RCG_PLATFORM}")
cmake_path(NORMAL_PATH platform_folder)

string(REGEX REPLACE ".*-" "" CMAKE_SYSTEM_PROCESSOR "$ENV{RCG_PLATFORM}")
if("$ENV{RCG_PLATFORM}" MATCHES "^macos")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_SYSTEM_VERSION 22.0.0)
  # Otherwise a function that is missing on the oldest supported macOS gives only a warning.
  set(flags -Werror=unguarded-availability-new)
  # Apple's math.h includes a part of float.h, after which libc++'s guard would hide the rest. So take all of it first.
  string(APPEND flags " -include float.h -U__STRICT_ANSI__")
  set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "")
  set(CMAKE_INSTALL_NAME_DIR "@rpath")
  set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
  # CMake itself writes run paths only if the build machine is a Mac.
  set(CMAKE_EXE_LINKER_FLAGS_RELEASE -Wl,-rpath,@loader_path/../lib/rcg CACHE STRING "" FORCE)
else()
  set(CMAKE_SYSTEM_NAME Linux)
  # The second is where the libraries lie inside a wheel, and so where auditwheel looks.
  set(program_rpath "$ORIGIN/../lib/rcg" "$ORIGIN/../data/lib/rcg")
endif()

set(CMAKE_C_COMPILER "${platform_folder}/tools/cc")
set(CMAKE_CXX_COMPILER "${platform_folder}/tools/c++")
set(CMAKE_AR "${platform_folder}/tools/ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "${platform_folder}/tools/ranlib" CACHE FILEPATH "")

set(CMAKE_C_FLAGS_INIT "-ffunction-sections -fdata-sections ${flags}")
# fmt 9's checks at compile time are no constant expressions to clang 20 and later. The default build makes them.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -DFMT_CONSTEVAL= -DRCG_PORTABLE")
# CFLAGS and CXXFLAGS give the level of optimisation.
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(CMAKE_C_FLAGS_RELEASE -DNDEBUG CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE -DNDEBUG CACHE STRING "")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
if(CMAKE_PROJECT_NAME STREQUAL "rcg")
  set(CMAKE_INSTALL_RPATH ${program_rpath})
endif()

set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "")
set(CMAKE_FIND_ROOT_PATH "${platform_folder}/prefix")
set(CMAKE_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${platform_folder}/prefix/lib/pkgconfig")
set(ENV{PKG_CONFIG_PATH} "")
