rcg_module(engine
           PUBLIC rcg_config rcg_facts rcg_formats rcg_model rcg_policy rcg_providers rcg_repo rcg_review rcg_semantic
                  rcg_stale rcg_store rcg_support
           PRIVATE rcg_checks rcg_extract rcg_glob rcg_graph rcg_judge rcg_process)
