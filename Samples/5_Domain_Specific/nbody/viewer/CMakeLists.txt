find_package(GLEW QUIET)
find_package(GLUT QUIET)
find_package(OpenGL QUIET COMPONENTS OpenGL EGL GLX)
find_package(PNG QUIET)
find_package(X11 QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(IMGUI QUIET IMPORTED_TARGET imgui)
endif()

foreach(library GLEW GLUT OpenGL PNG X11 IMGUI)
  if(NOT ${library}_FOUND)
    message(NOTICE "nbody's window and pictures are not built: ${library}'s headers are missing "
      "(freeglut3-dev libglew-dev libegl-dev libpng-dev libx11-dev libimgui-dev)")
    return()
  endif()
endforeach()

file(GLOB sources CONFIGURE_DEPENDS draw/*.cpp show/*.cpp window/*.cpp)
add_sample_library(nbody_view album.cpp pictures.cpp report.cpp ${sources})
target_link_libraries(nbody_view PUBLIC nbody_cli GLEW::GLEW OpenGL::OpenGL
  PRIVATE PNG::PNG PkgConfig::IMGUI GLUT::GLUT OpenGL::EGL OpenGL::GLX X11::X11)
add_companion(nbody-view libexec main.cpp LINK nbody_view)
