rcg_test(agent rcg_harness rcg_support nlohmann_json::nlohmann_json)
target_compile_definitions(agent_test PRIVATE RCG_BINARY="$<TARGET_FILE:rcg>")
add_dependencies(agent_test rcg)
