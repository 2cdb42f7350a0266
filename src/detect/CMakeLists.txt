rcg_module(detect PUBLIC rcg_model PRIVATE rcg_glob rcg_support rcg_vocabulary)
