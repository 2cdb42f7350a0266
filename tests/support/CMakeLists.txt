rcg_test(support rcg_support)
