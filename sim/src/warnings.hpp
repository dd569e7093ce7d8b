#pragma once

#include <cstdio>
#include <functional>
#include <mutex>
#include <set>
#include <string>

namespace tw::detail {

/// Tells an app of likely mistakes, once each. Any thread.
class Warnings {
 public:
  explicit Warnings(std::function<void(std::string_view)> handler) : handler_(std::move(handler)) {}

  /// Of all warnings with the same `topic`, only the first is given.
  void give(const std::string& text, const std::string& topic = {}) {
    const std::scoped_lock lock(mutex_);
    if (!given_.insert(topic.empty() ? text : topic).second) return;
    if (handler_) {
      handler_(text);
    } else {
      std::fprintf(stderr, "Tickwork warning: %s\n", text.c_str());
    }
  }

  /// Sends later warnings to standard error, because a snapshot may outlive what the handler uses.
  void drop_handler() {
    const std::scoped_lock lock(mutex_);
    handler_ = {};
  }

 private:
  std::recursive_mutex mutex_;
  std::function<void(std::string_view)> handler_;
  std::set<std::string> given_;
};

}  // namespace tw::detail
