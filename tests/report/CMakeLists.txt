if(NOT TARGET rcg_extract OR NOT TARGET rcg_detect)
  return()
endif()
rcg_test(report rcg_report rcg_support dep::cmark)
