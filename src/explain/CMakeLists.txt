rcg_module(explain
           PUBLIC rcg_extract rcg_formats rcg_model rcg_providers rcg_review
           PRIVATE rcg_checks rcg_glob rcg_judge rcg_policy rcg_semantic rcg_support rcg_vocabulary)
