rcg_module(cli PUBLIC rcg_app PRIVATE rcg_formats rcg_process rcg_server rcg_support CLI11::CLI11)
target_compile_definitions(rcg_cli PRIVATE RCG_VERSION="${PROJECT_VERSION}")

add_executable(rcg main.cpp)
target_include_directories(rcg PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(rcg PRIVATE rcg_cli)
rcg_warnings(rcg)
