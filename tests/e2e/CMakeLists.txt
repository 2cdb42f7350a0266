rcg_test(e2e rcg_harness rcg_support nlohmann_json::nlohmann_json dep::sqlitecpp dep::sqlite)
target_compile_definitions(e2e_test PRIVATE RCG_BINARY="$<TARGET_FILE:rcg>")
add_dependencies(e2e_test rcg)
