rcg_module(cli
           PRIVATE rcg_commands rcg_config rcg_engine rcg_formats rcg_lsp rcg_model rcg_process rcg_providers rcg_repo
                   rcg_report rcg_review rcg_semantic rcg_server rcg_support CLI11::CLI11)
target_compile_definitions(rcg_cli PRIVATE RCG_VERSION="${PROJECT_VERSION}")

add_executable(rcg main.cpp)
target_include_directories(rcg PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(rcg PRIVATE rcg_cli)
rcg_warnings(rcg)

# The man page and the completions are the program's own output, which a cross-compiling machine cannot have.
if(NOT CMAKE_CROSSCOMPILING)
  set(generated "${PROJECT_BINARY_DIR}/share")
  file(MAKE_DIRECTORY "${generated}")
  add_custom_command(
    TARGET rcg POST_BUILD
    COMMAND rcg manual > rcg.1
    COMMAND gzip -9nf rcg.1
    COMMAND rcg completion bash > rcg.bash
    COMMAND rcg completion zsh > _rcg
    COMMAND rcg completion fish > rcg.fish
    WORKING_DIRECTORY "${generated}"
    VERBATIM)
endif()
