rcg_test(store rcg_store rcg_harness rcg_support dep::sqlitecpp dep::sqlite)
