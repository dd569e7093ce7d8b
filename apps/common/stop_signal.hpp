#pragma once

#include <stop_token>
#include <thread>

namespace app {

/// Turns SIGINT and SIGTERM into a request to stop, so that outputs are still written. A second one ends the program.
/// Make it before any other thread.
class StopSignal {
 public:
  StopSignal();
  ~StopSignal();

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread listener_;
};

}  // namespace app
