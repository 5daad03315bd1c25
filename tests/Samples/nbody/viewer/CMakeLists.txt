if(TARGET nbody_view)
  add_unit_tests(nbody_view_tests show_test.cpp LINK nbody_view)
endif()
