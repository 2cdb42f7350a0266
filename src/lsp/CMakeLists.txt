rcg_module(lsp
           PRIVATE rcg_config rcg_engine rcg_explain rcg_facts rcg_formats rcg_lint rcg_model rcg_policy rcg_related
                   rcg_repo rcg_stale rcg_support nlohmann_json::nlohmann_json)
target_compile_definitions(rcg_lsp PRIVATE RCG_VERSION="${PROJECT_VERSION}")
