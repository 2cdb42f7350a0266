rcg_test(extract rcg_extract rcg_formats rcg_support rcg_vocabulary dep::stemmer)
