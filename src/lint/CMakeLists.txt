rcg_module(lint
           PUBLIC rcg_model rcg_policy
           PRIVATE rcg_config rcg_formats rcg_glob rcg_support rcg_vocabulary nlohmann_json::nlohmann_json)
