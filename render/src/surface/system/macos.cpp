// When a window moves or changes size, GLFW updates its context from the main thread. That crashes a thread which is
// drawing, unless that thread holds the context's lock.
#define GL_SILENCE_DEPRECATION
#include <OpenGL/OpenGL.h>

#include "surface/display_server.hpp"

namespace tw::detail {
namespace {

class CocoaServer final : public DisplayServer {
 public:
  void lock_context() override { CGLLockContext(CGLGetCurrentContext()); }
  void unlock_context() override { CGLUnlockContext(CGLGetCurrentContext()); }
};

}  // namespace

std::unique_ptr<DisplayServer> DisplayServer::of(GLFWwindow* /*window*/) { return std::make_unique<CocoaServer>(); }

}  // namespace tw::detail
