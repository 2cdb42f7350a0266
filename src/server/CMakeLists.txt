rcg_module(server
           PUBLIC nlohmann_json::nlohmann_json
           PRIVATE rcg_commands rcg_engine rcg_formats rcg_process rcg_report rcg_support dep::nettle)
target_compile_definitions(rcg_server PRIVATE RCG_VERSION="${PROJECT_VERSION}")
rcg_embed(rcg_server openapi_frame openapi_frame.json)
