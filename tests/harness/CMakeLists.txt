rcg_module(harness PUBLIC rcg_process)
target_include_directories(rcg_harness PUBLIC "${PROJECT_SOURCE_DIR}/tests")
