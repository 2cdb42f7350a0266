include(GNUInstallDirs)

if(TARGET rcg)
  install(TARGETS rcg rcg-http)
endif()
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)

# The licences of statically linked libraries must travel with the binary.
find_program(DPKG_QUERY dpkg-query)
get_property(archives GLOBAL PROPERTY RCG_LINKED_LIBRARIES)
list(FILTER archives INCLUDE REGEX "\\.a$")
if(DPKG_QUERY AND archives)
  execute_process(COMMAND "${DPKG_QUERY}" --search ${archives} OUTPUT_VARIABLE owners ERROR_QUIET)
  string(REGEX MATCHALL "[a-z0-9.+-]+-dev" packages "${owners}")
  foreach(package IN LISTS packages ITEMS libcereal-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev)
    install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party"
            RENAME "${package}" OPTIONAL)
  endforeach()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The rcg project")
set(CPACK_PACKAGE_DESCRIPTION
    "rcg reads AGENTS.md, CLAUDE.md, Cursor rules and their like at any git revision,\nand tells which rules contradict each other and which change made it so.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "git (>= 1:2.31)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, libcurl4")
include(CPack)
