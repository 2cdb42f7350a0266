rcg_test(detect rcg_detect rcg_harness rcg_support nlohmann_json::nlohmann_json)
target_compile_definitions(detect_test PRIVATE RCG_BINARY="$<TARGET_FILE:rcg>")
add_dependencies(detect_test rcg)
