// Everything that Tickwork needs from the operating system, apart from windows and sockets. src/system/ has a file for
// each system. Any thread may call any function.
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

// Threads. The scheduling calls are only hints, so a refusal is not an error.

using ThreadId = std::uintptr_t;
using ThreadName = std::array<char, 16>;  ///< Includes the terminating zero.

enum class Priority {
  normal,  ///< The priority of the process.
  low,     ///< Gives way to the loops.
  lowest,  ///< Gives way to everything.
};

/// These three apply to the calling thread.
ThreadId thread_id();
ThreadName thread_name();
void set_thread_name(const char* name);

/// On Linux, raising a thread's priority again needs CAP_SYS_NICE or RLIMIT_NICE.
void set_priority(ThreadId thread, Priority priority);

/// `cores`, or fewer if a container allows less processor time than that. oneTBB looks only at the affinity mask.
int fit_to_cpu_quota(int cores);

// Waiting.

/// Makes the calling thread's sleeps end as close to their deadlines as the system allows.
void use_precise_timers();

/// Waits until the steady clock reads `deadline` or `wake` is called. It may also return spuriously. Call both
/// functions with the alarm's mutex locked.
void wait_until(Duration deadline, Alarm& alarm, std::unique_lock<std::mutex>& lock);
void wake(Alarm& alarm);

// Memory. `prefer_huge_pages` and `discard_pages` are also only hints.

std::size_t page_size();
void prefer_huge_pages(std::span<std::byte> pages);

/// Frees the pages' physical memory until they are next used. Each byte is then what it was, or zero.
void discard_pages(std::span<std::byte> pages);

/// The smallest of the machine's memory, the container's limit and the process's own limit, in bytes.
std::uint64_t memory_limit();

// Files. Each failure is a `std::system_error`.

extern TICKWORK_SHARED_DATA const char* const null_device;

/// An unbuffered file that is open for writing. It may be renamed while it is open.
class OutputFile {
 public:
  enum class Mode { create, open };  ///< `create` fails if the file exists, and `open` if it does not.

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

/// Atomically renames a file over another in the same folder.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Why an existing file may not be written, or no error. The file is not opened, because closing it would end a pipe.
std::error_code write_access(const std::filesystem::path& file);

// The process.

std::string processor_name();

/// Whether standard error is a terminal that accepts escape sequences.
bool errors_go_to_terminal();

/// The processor time that all threads of the process have used.
Duration processor_time();

/// The peak resident size of the process, in bytes.
std::uint64_t peak_memory();

/// Why the calling thread's last call on a socket failed.
std::string socket_error();

/// From now on, Ctrl+C and a request to end call `handler` with SIGINT or SIGTERM, on a thread that may call anything.
/// Call it once, before any other thread has started.
void on_stop_signal(std::function<void(int signal)> handler);

}  // namespace tw::detail::os
