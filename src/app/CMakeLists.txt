find_package(Threads REQUIRED)
rcg_module(app PUBLIC rcg_providers rcg_repo rcg_report rcg_semantic
           PRIVATE rcg_config rcg_detect rcg_diff rcg_extract rcg_formats rcg_glob rcg_process rcg_store rcg_support
                   rcg_vocabulary nlohmann_json::nlohmann_json Threads::Threads)
include(templates.cmake)
