rcg_module(semantic PUBLIC rcg_detect rcg_providers PRIVATE rcg_support)
