// A context on one of EGL's devices, which needs no display server.
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

#include <tickwork/runtime/error.hpp>

#include "surface/surface.hpp"

namespace tw::detail {
namespace {

class Offscreen final : public Surface {
 public:
  Offscreen(EGLDisplay display, EGLContext context, glm::ivec2 size)
      : display_(display), context_(context), size_(size) {}
  Offscreen(const Offscreen&) = delete;
  Offscreen& operator=(const Offscreen&) = delete;

  // The display stays initialised: the whole process shares it, and EGL does not count its users.
  ~Offscreen() override { eglDestroyContext(display_, context_); }

  SurfaceShape shape() const override { return {size_, size_, 1}; }
  Loader loader() const override { return eglGetProcAddress; }

  void make_current() override {
    eglBindAPI(EGL_OPENGL_API);  // Each thread has its own choice of API.
    if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
      throw Error("the viewer's OpenGL context is in use; draw from one thread at a time");
    }
  }

  void release_current() noexcept override { eglReleaseThread(); }

 private:
  EGLDisplay display_;
  EGLContext context_;
  glm::ivec2 size_;
};

EGLContext create_egl_context(EGLDisplay display, bool debug) {
  // clang-format off
  const std::array<EGLint, 9> attributes{
      EGL_CONTEXT_MAJOR_VERSION, 4,
      EGL_CONTEXT_MINOR_VERSION, 1,
      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
      EGL_CONTEXT_OPENGL_DEBUG, debug ? EGL_TRUE : EGL_FALSE,
      EGL_NONE};
  // clang-format on
  eglBindAPI(EGL_OPENGL_API);
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

std::unique_ptr<Surface> open_offscreen(const ViewerOptions& options) {
  const auto query_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (query_devices) query_devices(devices.size(), devices.data(), &count);

  bool any_works = false;
  for (EGLint i = 0; i < count; ++i) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) continue;
    any_works = true;
    EGLContext context = create_egl_context(display, static_cast<bool>(options.on_gl_message));
    if (context != EGL_NO_CONTEXT) return std::make_unique<Offscreen>(display, context, options.size);
  }
  throw Error(any_works ? "OpenGL 4.1 is needed, and the driver is older; update it"
                        : "EGL has no device to draw offscreen with; install a driver, such as Mesa's");
}

}  // namespace tw::detail
