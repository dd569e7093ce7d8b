// A context on one of EGL's devices, which needs no display server.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <array>
#include <cstring>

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
    PreviousContext previous;
    eglBindAPI(EGL_OPENGL_API);  // Each thread has its own choice of API.
    const auto bind = [this] { return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE; };
    if (!bind()) {
      // A thread must release its GLX context before it can bind an EGL one.
      previous.window = glfwGetCurrentContext();
      if (previous.window) glfwMakeContextCurrent(nullptr);
      if (!bind()) {
        previous.restore();
        throw Error("the viewer's OpenGL context is in use; draw from one thread at a time");
      }
    }
    previous_ = previous;
  }

  void release_current() noexcept override {
    const PreviousContext previous = previous_;
    eglReleaseThread();
    previous.restore();
  }

 private:
  /// The context that was current on the thread when this object was created.
  struct PreviousContext {
    EGLenum api = eglQueryAPI();
    EGLDisplay display = eglGetCurrentDisplay();
    EGLSurface draw = eglGetCurrentSurface(EGL_DRAW);
    EGLSurface read = eglGetCurrentSurface(EGL_READ);
    EGLContext context = eglGetCurrentContext();
    GLFWwindow* window = nullptr;

    void restore() const {
      if (window) glfwMakeContextCurrent(window);
      if (context == EGL_NO_CONTEXT) return;
      eglBindAPI(api);
      eglMakeCurrent(display, draw, read, context);
    }
  };

  PreviousContext previous_;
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

/// Returns the chosen device, or else all devices with the software renderers last.
std::vector<EGLDeviceEXT> devices_to_try(std::optional<int> chosen) {
  const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  const auto describe = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
  EGLint count = 0;
  if (query && describe) query(0, nullptr, &count);
  std::vector<EGLDeviceEXT> devices(count);
  if (count > 0) query(count, devices.data(), &count);

  if (chosen && count > 0) {
    if (*chosen >= 0 && *chosen < count) return {devices[*chosen]};
    throw Error(fmt::format("EGL has no device {}; choose one from 0 to {}", *chosen, count - 1));
  }
  std::vector<EGLDeviceEXT> software;
  std::erase_if(devices, [&](EGLDeviceEXT device) {
    const char* extensions = describe(device, EGL_EXTENSIONS);
    const bool is_software = extensions != nullptr && std::strstr(extensions, "EGL_MESA_device_software") != nullptr;
    if (is_software) software.push_back(device);
    return is_software;
  });
  devices.insert(devices.end(), software.begin(), software.end());
  return devices;
}

}  // namespace

std::unique_ptr<Surface> open_offscreen(const ViewerOptions& options) {
  bool any_works = false;
  for (EGLDeviceEXT device : devices_to_try(options.device)) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) continue;
    any_works = true;
    EGLContext context = create_egl_context(display, static_cast<bool>(options.on_gl_message));
    if (context != EGL_NO_CONTEXT) return std::make_unique<Offscreen>(display, context, options.size);
  }
  throw Error(any_works ? "OpenGL 4.1 is needed, and the driver is older; update it"
                        : "EGL has no device to draw offscreen with; install a driver, such as Mesa's");
}

}  // namespace tw::detail
