rcg_test(repo rcg_repo rcg_harness)
