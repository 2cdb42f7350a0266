rcg_module(policy PUBLIC rcg_config rcg_diff rcg_extract rcg_judge rcg_model PRIVATE rcg_support rcg_vocabulary)
foreach(group conflicts stale content loading reading settings commands)
  rcg_embed(rcg_policy ${group}_pages "${PROJECT_SOURCE_DIR}/docs/checks/${group}.md")
endforeach()
