#pragma once

#include <cstdio>
#include <functional>
#include <set>
#include <string>

namespace tw::detail {

/// Tells an app of likely mistakes, once each. For the ticking thread.
class Warnings {
 public:
  explicit Warnings(std::function<void(std::string_view)> handler) : handler_(std::move(handler)) {}

  void give(const std::string& text) {
    if (!given_.insert(text).second) return;
    if (handler_) {
      handler_(text);
    } else {
      std::fprintf(stderr, "Tickwork warning: %s\n", text.c_str());
    }
  }

 private:
  std::function<void(std::string_view)> handler_;
  std::set<std::string> given_;
};

}  // namespace tw::detail
