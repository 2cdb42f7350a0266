rcg_module(semantic PUBLIC rcg_model rcg_providers PRIVATE rcg_support)
