#include "surface/display_server.hpp"

namespace tw::detail {

std::unique_ptr<DisplayServer> DisplayServer::of(GLFWwindow* /*window*/) { return std::make_unique<DisplayServer>(); }

}  // namespace tw::detail
