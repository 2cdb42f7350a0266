rcg_test(stale rcg_harness rcg_support nlohmann_json::nlohmann_json)
target_compile_definitions(stale_test PRIVATE RCG_BINARY="$<TARGET_FILE:rcg>")
add_dependencies(stale_test rcg)
