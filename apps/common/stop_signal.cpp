#include "common/stop_signal.hpp"

#include <cstdlib>

#include <tickwork/runtime/detail/system.hpp>

namespace app {

std::stop_token stop_on_signal() {
  const std::stop_source source;
  tw::detail::os::on_stop_signal([source = source](int signal) mutable {
    static const auto first = std::chrono::steady_clock::now();
    source.request_stop();
    // Some supervisors signal both the process and its group, which is one request.
    if (std::chrono::steady_clock::now() - first > std::chrono::milliseconds(500)) std::_Exit(128 + signal);
  });
  return source.get_token();
}

}  // namespace app
