rcg_module(store
           PUBLIC rcg_formats rcg_graph rcg_model rcg_providers rcg_repo
           PRIVATE rcg_process rcg_support cereal::cereal dep::sqlitecpp dep::sqlite)

# Everything that decides what is stored. Its hash is part of every key, so a rebuilt binary reads no stale result.
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/data/*"
     "${PROJECT_SOURCE_DIR}/include/*" "${PROJECT_SOURCE_DIR}/src/*")
list(FILTER inputs EXCLUDE REGEX "^(include/rcg|src)/(cli|report|server|lsp|http)/")
list(TRANSFORM inputs PREPEND "${PROJECT_SOURCE_DIR}/")

set(generated "${CMAKE_CURRENT_BINARY_DIR}/analyser_fingerprint.cpp")
add_custom_command(
  OUTPUT "${generated}"
  COMMAND "${CMAKE_COMMAND}" "-DINPUTS=${inputs}" "-DOUTPUT=${generated}" -P
          "${CMAKE_CURRENT_SOURCE_DIR}/Fingerprint.cmake"
  DEPENDS ${inputs}
  COMMENT "Hashing the analyser"
  VERBATIM)
target_sources(rcg_store PRIVATE "${generated}")
set_source_files_properties("${generated}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
