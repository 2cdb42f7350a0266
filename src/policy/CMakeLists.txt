rcg_module(policy PUBLIC rcg_config rcg_diff rcg_extract rcg_judge rcg_model PRIVATE rcg_support rcg_vocabulary)
