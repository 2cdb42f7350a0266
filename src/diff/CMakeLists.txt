rcg_module(diff PUBLIC rcg_model PRIVATE rcg_glob rcg_support)
