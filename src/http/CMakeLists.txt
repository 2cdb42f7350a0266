# A program of its own, so that only `rcg serve` pays for loading cpp-httplib and its libraries.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

add_executable(rcg-http main.cpp)
target_link_libraries(rcg-http PRIVATE rcg_server rcg_process rcg_report rcg_support PkgConfig::httplib Threads::Threads)
rcg_warnings(rcg-http)
add_dependencies(rcg rcg-http)
