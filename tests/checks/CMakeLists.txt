rcg_test(checks rcg_harness rcg_policy rcg_support nlohmann_json::nlohmann_json)
target_compile_definitions(checks_test PRIVATE RCG_BINARY="$<TARGET_FILE:rcg>")
add_dependencies(checks_test rcg)
