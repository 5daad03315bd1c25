# CPack reads this for each kind of package. The archive has no prefix: it unpacks anywhere.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/rungs)
endif()
