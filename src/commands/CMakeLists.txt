find_package(Threads REQUIRED)
rcg_module(commands
           PUBLIC rcg_engine rcg_eval rcg_explain rcg_model rcg_providers rcg_repo rcg_results rcg_review
           PRIVATE rcg_config rcg_diff rcg_extract rcg_facts rcg_formats rcg_glob rcg_graph rcg_lint rcg_policy
                   rcg_process rcg_related rcg_stale rcg_store rcg_support rcg_vocabulary
                   nlohmann_json::nlohmann_json Threads::Threads)
include(hook/templates.cmake)
