rcg_test(app rcg_app rcg_harness)
