# Under `pip install`, the programs go on PATH as they are.
if(SKBUILD)
  set(CMAKE_INSTALL_BINDIR "${SKBUILD_SCRIPTS_DIR}")
  set(CMAKE_INSTALL_DATAROOTDIR "${SKBUILD_DATA_DIR}/share")
endif()
include(GNUInstallDirs)

if(TARGET rcg)
  install(TARGETS rcg rcg-http)
endif()
if(TARGET rcg AND NOT CMAKE_CROSSCOMPILING)
  set(generated "${PROJECT_BINARY_DIR}/share")
  install(FILES "${generated}/rcg.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${generated}/rcg.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME rcg)
  install(FILES "${generated}/rcg.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
  # Under /usr, Debian's zsh reads vendor-completions in place of site-functions. The prefix is known only on install.
  install(CODE [[
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$" AND EXISTS /etc/debian_version)
      set(zsh_folder vendor-completions)
    endif()
  ]])
  install(FILES "${generated}/_rcg" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}")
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
  # Debian's notices point to these texts.
  install(FILES /usr/share/common-licenses/Apache-2.0 /usr/share/common-licenses/GPL-2 /usr/share/common-licenses/LGPL-2.1
          DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party" OPTIONAL)
  # libgit2's xdiff is under the LGPL, which asks for a notice and a way to relink.
  if(libgit2-dev IN_LIST packages)
    execute_process(COMMAND "${DPKG_QUERY}" --show "--showformat=\${source:Version}" libgit2-dev OUTPUT_VARIABLE libgit2_version)
    configure_file(packaging/LIBGIT2.md.in LIBGIT2.md @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/LIBGIT2.md" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  endif()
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
