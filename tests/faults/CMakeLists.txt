# It is C, so that rcg_test does not take it for a test.
add_library(fault_injector MODULE injector.c)
target_compile_definitions(fault_injector PRIVATE _GNU_SOURCE)
target_compile_options(fault_injector PRIVATE -fno-sanitize=all)
target_link_libraries(fault_injector PRIVATE ${CMAKE_DL_LIBS})

rcg_test(faults rcg_harness rcg_support nlohmann_json::nlohmann_json dep::sqlitecpp dep::sqlite)
target_compile_definitions(faults_test PRIVATE RCG_BINARY="$<TARGET_FILE:rcg>"
                                               FAULT_INJECTOR="$<TARGET_FILE:fault_injector>")
add_dependencies(faults_test rcg fault_injector)
