rcg_module(formats PUBLIC rcg_model rcg_config PRIVATE rcg_support rcg_glob rcg_vocabulary dep::utf8proc dep::cmark dep::toml nlohmann_json::nlohmann_json)
