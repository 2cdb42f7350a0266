rcg_test(server rcg_harness rcg_server rcg_support nlohmann_json::nlohmann_json)
target_compile_definitions(server_test PRIVATE RCG_BINARY="$<TARGET_FILE:rcg>")
add_dependencies(server_test rcg)
