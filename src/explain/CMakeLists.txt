rcg_module(explain PUBLIC rcg_detect rcg_extract rcg_model PRIVATE rcg_glob rcg_semantic rcg_support rcg_vocabulary)
