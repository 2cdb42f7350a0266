rcg_test(diff rcg_diff rcg_support)
