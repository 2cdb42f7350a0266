find_package(Threads REQUIRED)
# Only its headers: the library is loaded on first use.
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)

rcg_module(providers
           PUBLIC nlohmann_json::nlohmann_json
           PRIVATE rcg_config rcg_process rcg_repo rcg_support Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(rcg_providers SYSTEM PRIVATE "${CURL_INCLUDE_DIR}")
target_compile_definitions(rcg_providers PRIVATE RCG_VERSION="${PROJECT_VERSION}")
