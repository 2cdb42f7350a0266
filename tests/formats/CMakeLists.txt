rcg_test(formats rcg_formats rcg_support)
