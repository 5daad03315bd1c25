#include "nbody/viewer/draw/headless_context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <rungs/fail.hpp>
#include <vector>

namespace nbody {
namespace {

template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDeviceEXT> devices_led_by(int gpu) {
  const auto list = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto ask = extension<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT");
  EGLint count = 0;
  if (list == nullptr || list(0, nullptr, &count) == EGL_FALSE || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(count);
  list(count, devices.data(), &count);
  if (gpu >= 0 && ask != nullptr)
    std::ranges::rotate(devices, std::ranges::find_if(devices, [&](EGLDeviceEXT device) {
                          EGLAttrib number = -1;
                          return ask(device, EGL_CUDA_DEVICE_NV, &number) == EGL_TRUE &&
                                 number == gpu;
                        }));
  return devices;
}

bool make_context_current(EGLDisplay display) {
  constexpr std::array<EGLint, 5> Wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                         EGL_OPENGL_BIT, EGL_NONE};
  // The core profile is the default.
  constexpr std::array<EGLint, 5> Version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                          3, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint configs = 0;
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  eglBindAPI(EGL_OPENGL_API);
  eglChooseConfig(display, Wanted.data(), &config, 1, &configs);
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, Version.data());
  return context != EGL_NO_CONTEXT &&
         eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
}

}  // namespace

HeadlessContext::HeadlessContext(int gpu) {
  for (EGLDeviceEXT device : devices_led_by(gpu)) {
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (make_context_current(display_)) return;
    eglTerminate(display_);
  }
  rungs::fail(
      "EGL has no device that draws OpenGL 3.3.\nInstall Mesa (libegl-mesa0, libgl1-mesa-dri) or "
      "the GPU driver's EGL library.\nIn a container, add graphics to NVIDIA_DRIVER_CAPABILITIES.");
}

HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglTerminate(display_);
  eglReleaseThread();
}

}  // namespace nbody
