rcg_module(facts
           PUBLIC rcg_model rcg_repo cereal::cereal
           PRIVATE rcg_config rcg_formats rcg_glob rcg_mentions rcg_process rcg_support rcg_vocabulary dep::toml dep::xml
                   nlohmann_json::nlohmann_json)
