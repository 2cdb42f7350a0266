rcg_module(stale PUBLIC rcg_facts rcg_model rcg_policy rcg_repo PRIVATE rcg_config rcg_mentions rcg_support rcg_vocabulary)
