rcg_module(explain
           PUBLIC rcg_extract rcg_model rcg_providers
           PRIVATE rcg_detect rcg_glob rcg_semantic rcg_support rcg_vocabulary)
