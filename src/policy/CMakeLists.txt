rcg_module(policy PUBLIC rcg_config rcg_diff rcg_extract rcg_model PRIVATE rcg_support)
