rcg_test(config rcg_config)
