# Defines dep::git2: static and offline where that links, else shared. The stand-ins replace private symbols, which
# differ between versions and builds of libgit2.
include(CheckCSourceCompiles)

set(archives "")
foreach(library git2 mbedcrypto http_parser pcre2-8 z)
  find_library(${library}_ARCHIVE "lib${library}.a")
  list(APPEND archives "${${library}_ARCHIVE}")
endforeach()

if(RCG_STATIC_LIBRARIES AND NOT archives MATCHES "NOTFOUND")
  set(CMAKE_REQUIRED_LIBRARIES ${archives})
  check_c_source_compiles(
    "#include \"${CMAKE_CURRENT_LIST_DIR}/libgit2_offline.c\"
     #include <git2.h>
     int main(void) { return git_libgit2_init() + git_clone(0, 0, 0, 0); }"
    RCG_LIBGIT2_LINKS_OFFLINE)
  unset(CMAKE_REQUIRED_LIBRARIES)
endif()

if(RCG_STATIC_LIBRARIES AND RCG_LIBGIT2_LINKS_OFFLINE)
  add_library(libgit2_offline OBJECT "${CMAKE_CURRENT_LIST_DIR}/libgit2_offline.c")
  rcg_dependency(git2 git2.h)
  target_link_libraries(dep::git2 INTERFACE $<TARGET_OBJECTS:libgit2_offline> ${archives})
  # Make, unlike Ninja, does not know which target makes an object file.
  add_dependencies(dep::git2 libgit2_offline)
  set_property(GLOBAL APPEND PROPERTY RCG_LINKED_LIBRARIES ${archives})
else()
  rcg_dependency(git2 git2.h git2)
endif()
