// The code that Linux and macOS share.
#include "system/posix.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <thread>

#include <tickwork/runtime/detail/system.hpp>

namespace tw::detail::os {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

ThreadName thread_name() {
  ThreadName name{};
  pthread_getname_np(pthread_self(), name.data(), name.size());
  return name;
}

// The kernel gets an absolute time, so being preempted on the way in costs no accuracy.
void wait_until(Duration deadline, Alarm& alarm, std::unique_lock<std::mutex>& lock) {
  alarm.changed.wait_until(lock, std::chrono::steady_clock::time_point(deadline));  // NOLINT(*-wake-up-functions)
}

void wake(Alarm& alarm) { alarm.changed.notify_all(); }

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

std::uint64_t posix_memory_limit() {
  rlimit own{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &own);
  return std::min<std::uint64_t>(static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_size(), own.rlim_cur);
}

const char* const null_device = "/dev/null";

OutputFile::OutputFile(const std::filesystem::path& file, Mode mode)
    : handle_(open(file.c_str(), O_WRONLY | O_CLOEXEC | (mode == Mode::create ? O_CREAT | O_EXCL : 0), 0666)) {
  if (handle_ < 0) throw std::system_error(last_error());
}

OutputFile::~OutputFile() { close(static_cast<int>(handle_)); }

void OutputFile::write(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw std::system_error(last_error());
    if (written > 0) bytes = bytes.subspan(written);
  }
}

void OutputFile::sync() const {
  if (sync_to_disk(static_cast<int>(handle_)) != 0) throw std::system_error(last_error());
}

void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::rename(from, to);
  // Where a folder cannot be synchronised, a power cut leaves the older file, which is whole too.
  if (const int folder = open(to.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    sync_to_disk(folder);
    close(folder);
  }
}

std::error_code write_access(const std::filesystem::path& file) {
  return access(file.c_str(), W_OK) == 0 ? std::error_code() : last_error();
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

Duration processor_time() {
  timespec used{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

std::uint64_t posix_peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss);
}

std::string socket_error() { return std::generic_category().message(errno); }

void on_stop_signal(std::function<void(int)> handler) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals, signal);
  // Later threads inherit the mask, so the signals reach only the listener.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals, handler = std::move(handler)] {
    for (int signal = 0; sigwait(&signals, &signal) == 0;) handler(signal);
  }).detach();
}

}  // namespace tw::detail::os
