rcg_test(explain rcg_commands rcg_report rcg_harness rcg_support nlohmann_json::nlohmann_json)
target_compile_definitions(explain_test PRIVATE RCG_BINARY="$<TARGET_FILE:rcg>"
                                                RCG_PAIRS="${CMAKE_CURRENT_SOURCE_DIR}/pairs.txt")
add_dependencies(explain_test rcg)
