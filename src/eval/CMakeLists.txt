rcg_module(eval PUBLIC rcg_model rcg_providers PRIVATE rcg_config rcg_support)
