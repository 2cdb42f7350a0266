rcg_test(glob rcg_glob rcg_support)
