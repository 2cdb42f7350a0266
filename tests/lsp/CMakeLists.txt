rcg_test(lsp rcg_harness rcg_support nlohmann_json::nlohmann_json)
target_compile_definitions(lsp_test PRIVATE RCG_BINARY="$<TARGET_FILE:rcg>")
add_dependencies(lsp_test rcg)
