rcg_module(lint PUBLIC rcg_facts rcg_model rcg_policy PRIVATE rcg_config rcg_glob rcg_stale rcg_support)
