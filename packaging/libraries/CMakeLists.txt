# Builds rcg's libraries from what fetch-sources.sh has put in SOURCES, and installs them where cmake/Dependencies.cmake
# finds them. Those with code under the LGPL are shared, so that a user can replace them: Nettle, and libgit2 for its xdiff.
cmake_minimum_required(VERSION 3.22)
project(libraries C CXX)
include(ExternalProject)

set(CMAKE_CXX_STANDARD 20)
# Else libgit2 would lend its zlib to the system's libcurl.
set(CMAKE_C_VISIBILITY_PRESET hidden)

# Compiles the files that match the patterns in FILES. All paths are below SOURCES/PACKAGE.
function(library name package)
  cmake_parse_arguments(ARG "SHARED" "" "FILES;HEADERS;INCLUDE;DEFINE" ${ARGN})
  foreach(paths FILES HEADERS INCLUDE)
    list(TRANSFORM ARG_${paths} PREPEND "${SOURCES}/${package}/")
  endforeach()
  file(GLOB files ${ARG_FILES})
  if(ARG_SHARED)
    add_library(${name} SHARED ${files})
  else()
    add_library(${name} STATIC ${files})
  endif()
  target_include_directories(${name} PUBLIC ${ARG_INCLUDE})
  target_compile_definitions(${name} PRIVATE ${ARG_DEFINE})
  target_compile_options(${name} PRIVATE -w)
  install(TARGETS ${name})
  foreach(header IN LISTS ARG_HEADERS)
    file(COPY "${header}" DESTINATION "${CMAKE_INSTALL_PREFIX}/include")
  endforeach()
endfunction()

# For a package whose own build has to probe the platform.
function(configured package)
  cmake_parse_arguments(ARG "" "" "DEPENDS;OPTIONS" ${ARGN})
  ExternalProject_Add(
    ${package}
    SOURCE_DIR "${SOURCES}/${package}"
    DEPENDS ${ARG_DEPENDS}
    CMAKE_ARGS --toolchain "${CMAKE_TOOLCHAIN_FILE}" --install-prefix "${CMAKE_INSTALL_PREFIX}" -Wno-dev ${ARG_OPTIONS}
    LOG_CONFIGURE ON
    LOG_BUILD ON
    LOG_INSTALL ON
    LOG_OUTPUT_ON_FAILURE ON)
endfunction()

library(http_parser http-parser FILES http_parser.c HEADERS http_parser.h)
library(pugixml pugixml FILES src/pugixml.cpp HEADERS src/pugixml.hpp src/pugiconfig.hpp)
library(stemmer snowball FILES libstemmer/libstemmer_utf8.c runtime/*.c src_c/*.c HEADERS include/libstemmer.h)
# Those of Debian's options that a query or the store can tell.
library(sqlite3 sqlite3 FILES sqlite3.c HEADERS sqlite3.h
        DEFINE HAVE_USLEEP SQLITE_ENABLE_COLUMN_METADATA SQLITE_ENABLE_MATH_FUNCTIONS SQLITE_LIKE_DOESNT_MATCH_BLOBS
               SQLITE_MAX_VARIABLE_NUMBER=250000 SQLITE_SECURE_DELETE SQLITE_SOUNDEX)
library(SQLiteCpp sqlitecpp FILES src/*.cpp HEADERS include/SQLiteCpp INCLUDE include ../sqlite3)
library(utf8proc utf8proc FILES utf8proc.c HEADERS utf8proc.h)
library(xxhash xxhash FILES xxhash.c HEADERS xxhash.h)
library(yaml-cpp yaml-cpp FILES src/*.cpp HEADERS include/yaml-cpp INCLUDE include)
# Unless fdopen is a macro already, zlib takes macOS for the classic one and defines it away.
library(z zlib FILES adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c HEADERS zlib.h zconf.h
        DEFINE fdopen=fdopen)
set_target_properties(SQLiteCpp yaml-cpp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# Only its hashes and encodings. The system's libcurl may load the whole of another Nettle, so this one has a file name
# and a symbol version of its own.
library(nettle nettle SHARED
        FILES base16-*code.c base64-*code.c hmac.c hmac-sha256.c memeql-sec.c memxor.c sha1.c sha1-compress.c sha1-meta.c
              sha256.c sha256-compress.c sha256-meta.c write-be32.c
        DEFINE HAVE_ALLOCA=1 alloca=__builtin_alloca ALIGNOF_UINT64_T=8)
set_target_properties(nettle PROPERTIES C_VISIBILITY_PRESET default SOVERSION rcg)
if(NOT APPLE)
  file(WRITE "${PROJECT_BINARY_DIR}/nettle.map" "RCG_NETTLE { global: *; };")
  target_link_options(nettle PRIVATE "LINKER:--version-script=${PROJECT_BINARY_DIR}/nettle.map")
endif()
file(GLOB headers "${SOURCES}/nettle/*.h")
install(FILES ${headers} DESTINATION include/nettle)

configured(cmark-gfm OPTIONS -DCMARK_SHARED=OFF -DCMARK_TESTS=OFF)
configured(pcre2 OPTIONS -DPCRE2_SUPPORT_JIT=ON -DPCRE2_BUILD_PCRE2GREP=OFF -DPCRE2_BUILD_TESTS=OFF)
configured(libgit2 DEPENDS http_parser z
           OPTIONS -DBUILD_CLI=OFF -DBUILD_TESTS=OFF -DREGEX_BACKEND=regcomp -DUSE_HTTPS=OFF -DUSE_ICONV=OFF
                   -DUSE_NTLMCLIENT=OFF -DUSE_HTTP_PARSER=system -DHTTP_PARSER_LIBRARY=$<TARGET_FILE:http_parser>
                   -DZLIB_LIBRARY=$<TARGET_FILE:z>)

set(FMT_INSTALL ON)
add_subdirectory("${SOURCES}/fmtlib" fmtlib)

# Headers alone. rcg loads the system's libcurl when it first needs it.
foreach(package libcereal-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev)
  install(DIRECTORY "${SOURCES}/${package}/usr/include" DESTINATION .)
endforeach()
install(DIRECTORY "${SOURCES}/curl/include/curl" DESTINATION include)
install(FILES "${SOURCES}/cpp-httplib/httplib.h" DESTINATION include)

foreach(package cereal CLI11 nlohmann_json)
  file(CONFIGURE OUTPUT "${CMAKE_INSTALL_PREFIX}/lib/cmake/${package}/${package}Config.cmake" CONTENT [[
add_library(@package@::@package@ INTERFACE IMPORTED)
target_include_directories(@package@::@package@ INTERFACE "@CMAKE_INSTALL_PREFIX@/include")
]])
endforeach()
install(FILES "${SOURCES}/nlohmann-json3-dev/usr/share/cmake/nlohmann_json/nlohmann_jsonConfigVersion.cmake"
        DESTINATION lib/cmake/nlohmann_json)
file(CONFIGURE OUTPUT "${CMAKE_INSTALL_PREFIX}/lib/pkgconfig/cpp-httplib.pc" CONTENT [[
Name: cpp-httplib
Description: Its header, with zlib for compressed requests
Version: 0
Cflags: -DCPPHTTPLIB_ZLIB_SUPPORT
Libs: @CMAKE_INSTALL_PREFIX@/lib/libz.a
]])
