#include "common/stop_signal.hpp"

#include <cstdlib>
#include <memory>
#include <mutex>

#include <tickwork/runtime/detail/system.hpp>

namespace app {
namespace {

/// It does the work of a `std::stop_callback`, whose destructor can miss its wake-up in libstdc++ 12.
class Request {
 public:
  std::stop_token token() const { return source_.get_token(); }

  void make() {
    const std::scoped_lock lock(mutex_);
    source_.request_stop();
    if (loop_ != nullptr) loop_->stop();
  }

  /// The loop to stop, or null.
  void set_loop(tw::Loop* loop) {
    const std::scoped_lock lock(mutex_);
    loop_ = loop;
    if (loop_ != nullptr && source_.stop_requested()) loop_->stop();
  }

 private:
  std::mutex mutex_;
  std::stop_source source_;
  tw::Loop* loop_ = nullptr;
};

Request& request() {
  static auto* const only = new Request;  // Never destroyed, as a signal may come while the program exits.
  return *only;
}

}  // namespace

std::stop_token stop_on_signal() {
  tw::detail::os::on_stop_signal([](int signal) {
    static const auto first = std::chrono::steady_clock::now();
    request().make();
    // Some supervisors signal both the process and its group, which is one request.
    if (std::chrono::steady_clock::now() - first > std::chrono::milliseconds(500)) std::_Exit(128 + signal);
  });
  return request().token();
}

tw::RunReport run_until_signal(tw::Loop& loop) {
  const auto forget = [](tw::Loop*) { request().set_loop(nullptr); };
  const std::unique_ptr<tw::Loop, decltype(forget)> registration(&loop);
  request().set_loop(&loop);
  return loop.run();
}

}  // namespace app
