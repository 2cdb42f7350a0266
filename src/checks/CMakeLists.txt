rcg_module(checks PUBLIC rcg_model PRIVATE rcg_support rcg_glob rcg_vocabulary)
