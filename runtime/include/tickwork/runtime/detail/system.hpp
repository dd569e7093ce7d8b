// All that Tickwork needs of the operating system, apart from windows and sockets. src/system/ has a file for each
// system. Any thread may call any function.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <system_error>

#include <tickwork/runtime/clock.hpp>
#include <tickwork/runtime/detail/compiler.hpp>

namespace tw::detail::os {

// Threads. What they tell the scheduler is advice, so a refusal is no error.

using ThreadId = std::uintptr_t;
using ThreadName = std::array<char, 16>;  ///< With the zero that ends it.

enum class Priority {
  normal,  ///< That of the process.
  low,     ///< Gives way to the loops.
  lowest,  ///< Gives way to everything.
};

/// Of the calling thread.
ThreadId thread_id();
ThreadName thread_name();
void set_thread_name(const char* name);

/// Linux lets a thread back up only with CAP_SYS_NICE or RLIMIT_NICE.
void set_priority(ThreadId thread, Priority priority);

/// `cores`, or fewer if a container allows less processor time than that. oneTBB looks only at the affinity mask.
int fit_to_cpu_quota(int cores);

// Waiting.

/// For a thread that sleeps to deadlines.
void use_precise_timers();

/// Waits until the steady clock reads `deadline`, or for `wake`, or for no reason. Both are called with the alarm's
/// mutex locked.
void wait_until(Duration deadline, Alarm& alarm, std::unique_lock<std::mutex>& lock);
void wake(Alarm& alarm);

// Memory. The two calls on pages are advice too.

std::size_t page_size();
void prefer_huge_pages(std::span<std::byte> pages);

/// They take no memory until they are next used. Each byte is then what it was, or zero.
void discard_pages(std::span<std::byte> pages);

/// In bytes: the least of what the machine has, what its container allows and the process's own limit.
std::uint64_t memory_limit();

// Files. Each failure is a `std::system_error`.

extern TICKWORK_SHARED_DATA const char* const null_device;

/// A file that is open for writing, with no buffer. It may be moved to another place meanwhile.
class OutputFile {
 public:
  enum class Mode { create, open };  ///< The first fails if the file is there, and the second if it is not.

  OutputFile(const std::filesystem::path& file, Mode mode);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::span<const std::byte> bytes) const;

  /// Waits until what was written would survive a power cut.
  void sync() const;

 private:
  std::intptr_t handle_;
};

/// Moves a file over another in its folder, in one step.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Why a file that is there may not be written, or no error. It is not opened, as that would end a pipe.
std::error_code write_access(const std::filesystem::path& file);

// The process.

std::string processor_name();

/// Whether its standard error is a terminal, which takes escape sequences.
bool errors_go_to_terminal();

/// What all of its threads have used.
Duration processor_time();

/// The most bytes that it has had resident.
std::uint64_t peak_memory();

/// Why the calling thread's last call on a socket failed.
std::string socket_error();

/// From now on, Ctrl+C and a request to end call `handler` with SIGINT or SIGTERM, on a thread that may call anything.
/// Call it once, before any other thread has started.
void on_stop_signal(std::function<void(int signal)> handler);

}  // namespace tw::detail::os
