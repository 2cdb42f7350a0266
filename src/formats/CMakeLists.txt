rcg_module(formats
           PUBLIC rcg_config rcg_model rcg_support
           PRIVATE rcg_glob rcg_mentions rcg_vocabulary dep::utf8proc dep::cmark dep::toml nlohmann_json::nlohmann_json)
