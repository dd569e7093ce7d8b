#include "common/stop_signal.hpp"

#include <pthread.h>
#include <chrono>
#include <csignal>
#include <cstdlib>

namespace app {

StopSignal::StopSignal() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) sigaddset(&signals, signal);
  // Later threads inherit the mask, so the signals reach only the listener, which may call anything.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  listener_ = std::jthread([this, signals](const std::stop_token& leave) {
    std::chrono::steady_clock::time_point first;
    for (int signal = 0; sigwait(&signals, &signal) == 0 && !leave.stop_requested();) {
      if (signal == SIGUSR1) continue;
      const auto now = std::chrono::steady_clock::now();
      if (source_.request_stop()) first = now;
      // Some supervisors signal both the process and its group, which is one request.
      if (now - first > std::chrono::milliseconds(500)) std::_Exit(128 + signal);
    }
  });
}

StopSignal::~StopSignal() {
  listener_.request_stop();
  pthread_kill(listener_.native_handle(), SIGUSR1);
}

}  // namespace app
