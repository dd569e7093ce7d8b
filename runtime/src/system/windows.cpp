// Windows 10 from version 1803 on, which brought the high-resolution timer.
#include <winsock2.h>
// These two depend on the declarations in winsock2.h.
#include <io.h>
#include <psapi.h>

#include <algorithm>
#include <bit>
#include <csignal>
#include <memory>
#include <ratio>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/system.hpp>

// The headers of MinGW-w64 10 lack these.
#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif
// NOLINTBEGIN(readability-identifier-naming)
extern "C" WINBASEAPI HRESULT WINAPI SetThreadDescription(HANDLE thread, PCWSTR name);
extern "C" WINBASEAPI HRESULT WINAPI GetThreadDescription(HANDLE thread, PWSTR* name);
// NOLINTEND(readability-identifier-naming)

namespace tw::detail::os {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;
using TimerUnits = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;

[[noreturn]] void throw_last_error() {
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

/// A high-resolution timer. Every other kind of wait ends only on the system's tick, which comes every 15.6 ms.
struct ThreadTimer {
  ThreadTimer() {
    if (!timer) throw_last_error();
  }

  Handle timer{CreateWaitableTimerExW(nullptr, nullptr, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS),
               CloseHandle};
};

void set_timer(HANDLE timer, Duration delay) {
  const LARGE_INTEGER due{.QuadPart = -std::chrono::ceil<TimerUnits>(delay).count()};  // A negative time is a delay.
  SetWaitableTimer(timer, &due, 0, nullptr, nullptr, FALSE);
}

/// On Windows a container is a job object. Outside a job, all the limits are zero.
template <class Limits>
Limits limits_of_job(JOBOBJECTINFOCLASS kind) {
  Limits limits{};
  QueryInformationJobObject(nullptr, kind, &limits, sizeof limits, nullptr);
  return limits;
}

}  // namespace

ThreadId thread_id() { return GetCurrentThreadId(); }

ThreadName thread_name() {
  ThreadName name{};
  if (PWSTR wide = nullptr; SUCCEEDED(GetThreadDescription(GetCurrentThread(), &wide))) {
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, name.data(), static_cast<int>(name.size() - 1), nullptr, nullptr);
    LocalFree(wide);
  }
  return name;
}

void set_thread_name(const char* name) {
  std::array<wchar_t, sizeof(ThreadName)> wide{};
  MultiByteToWideChar(CP_UTF8, 0, name, -1, wide.data(), static_cast<int>(wide.size() - 1));
  SetThreadDescription(GetCurrentThread(), wide.data());
}

void set_priority(ThreadId thread, Priority priority) {
  constexpr std::array levels{THREAD_PRIORITY_NORMAL, THREAD_PRIORITY_BELOW_NORMAL, THREAD_PRIORITY_LOWEST};
  const Handle opened(OpenThread(THREAD_SET_INFORMATION, FALSE, static_cast<DWORD>(thread)), CloseHandle);
  SetThreadPriority(opened.get(), levels[static_cast<std::size_t>(priority)]);
}

int fit_to_cpu_quota(int cores) {
  const auto quota = limits_of_job<JOBOBJECT_CPU_RATE_CONTROL_INFORMATION>(JobObjectCpuRateControlInformation);
  if ((quota.ControlFlags & JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP) == 0) return cores;
  // The rate is in ten-thousandths of the whole machine.
  return std::clamp(static_cast<int>(quota.CpuRate * GetActiveProcessorCount(ALL_PROCESSOR_GROUPS) / 10'000), 1, cores);
}

void use_precise_timers() {}  // `wait_until` always uses a precise timer.

void wait_until(Duration deadline, Alarm& alarm, std::unique_lock<std::mutex>& lock) {
  const Duration now = std::chrono::steady_clock::now().time_since_epoch();
  if (deadline <= now) return;
  void* const timer = alarm.timer = per_thread<ThreadTimer>().timer.get();
  set_timer(timer, std::min<Duration>(deadline - now, std::chrono::hours(1)));
  lock.unlock();
  WaitForSingleObject(timer, INFINITE);
  lock.lock();
  alarm.timer = nullptr;
}

void wake(Alarm& alarm) {
  if (alarm.timer) set_timer(alarm.timer, Duration::zero());
  alarm.changed.notify_all();  // For a clock that sleeps in a way of its own.
}

std::size_t page_size() {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwPageSize;
}

void prefer_huge_pages(std::span<std::byte> /*pages*/) {}  // Large pages need a privilege that no player has.

void discard_pages(std::span<std::byte> pages) {
  VirtualAlloc(pages.data(), pages.size(), MEM_RESET, PAGE_READWRITE);
  VirtualUnlock(pages.data(), pages.size());  // Pages that were not locked leave the working set.
}

std::uint64_t memory_limit() {
  MEMORYSTATUSEX machine{.dwLength = sizeof machine};
  GlobalMemoryStatusEx(&machine);
  std::uint64_t bytes = machine.ullTotalPhys;
  const auto job = limits_of_job<JOBOBJECT_EXTENDED_LIMIT_INFORMATION>(JobObjectExtendedLimitInformation);
  const DWORD limited = job.BasicLimitInformation.LimitFlags;
  if ((limited & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0) bytes = std::min<std::uint64_t>(bytes, job.JobMemoryLimit);
  if ((limited & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0) bytes = std::min<std::uint64_t>(bytes, job.ProcessMemoryLimit);
  return bytes;
}

const char* const null_device = "NUL";

OutputFile::OutputFile(const std::filesystem::path& file, Mode mode)
    : handle_(std::bit_cast<std::intptr_t>(
          CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                      mode == Mode::create ? CREATE_NEW : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr))) {
  if (std::bit_cast<HANDLE>(handle_) == INVALID_HANDLE_VALUE) throw_last_error();
}

OutputFile::~OutputFile() { CloseHandle(std::bit_cast<HANDLE>(handle_)); }

void OutputFile::write(std::span<const std::byte> bytes) const {
  for (DWORD written = 0; !bytes.empty(); bytes = bytes.subspan(written)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 30));
    if (WriteFile(std::bit_cast<HANDLE>(handle_), bytes.data(), size, &written, nullptr) == FALSE) throw_last_error();
  }
}

void OutputFile::sync() const {
  if (FlushFileBuffers(std::bit_cast<HANDLE>(handle_)) == FALSE) throw_last_error();
}

// A virus scanner or an indexer holds a new file open for a moment, so a refusal is tried again.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  constexpr DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  for (DWORD pause = 1; MoveFileExW(from.c_str(), to.c_str(), flags) == FALSE; pause *= 2) {
    if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION) throw_last_error();
    if (pause > 256) throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy));
    Sleep(pause);
  }
}

std::error_code write_access(const std::filesystem::path& file) {
  constexpr int for_writing = 2;
  return {_waccess(file.c_str(), for_writing) == 0 ? 0 : errno, std::generic_category()};
}

std::string processor_name() {
  std::array<char, 256> name{};
  auto size = static_cast<DWORD>(name.size());
  RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString",
               RRF_RT_REG_SZ, nullptr, name.data(), &size);
  const std::string padded = name.data();
  return padded.substr(0, padded.find_last_not_of(' ') + 1);
}

// A console obeys escape sequences only once it is asked to.
bool errors_go_to_terminal() {
  void* const errors = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(errors, &mode) != FALSE &&
         SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

Duration processor_time() {
  std::array<FILETIME, 4> times{};
  auto& [started, ended, in_kernel, in_program] = times;
  GetProcessTimes(GetCurrentProcess(), &started, &ended, &in_kernel, &in_program);
  return TimerUnits(std::bit_cast<std::int64_t>(in_kernel) + std::bit_cast<std::int64_t>(in_program));
}

std::uint64_t peak_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

// The common errors get the same wording as on the other systems. MinGW's library has no text for them.
std::string socket_error() {
  switch (const int error = WSAGetLastError()) {
    case WSAEACCES:
      return "Permission denied";
    case WSAEADDRINUSE:
      return "Address already in use";
    case WSAEADDRNOTAVAIL:
      return "Cannot assign requested address";
    default:
      return std::system_category().message(error);
  }
}

void on_stop_signal(std::function<void(int)> handler) {
  static const auto& kept = *new std::function(std::move(handler));  // An event may come as the program ends.
  const auto on_event = [](DWORD event) -> BOOL {
    const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    kept(is_key ? SIGINT : SIGTERM);
    if (!is_key) Sleep(INFINITE);  // The console is closing. The process ends when this returns, or in a few seconds.
    return TRUE;
  };
  SetConsoleCtrlHandler(on_event, TRUE);
}

}  // namespace tw::detail::os
