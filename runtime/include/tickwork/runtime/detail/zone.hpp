// The recording side of the profiler. Any thread may use all of it.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/time.hpp>

#define TICKWORK_DETAIL_PASTE(a, b) a##b
#define TICKWORK_DETAIL_JOIN(a, b) TICKWORK_DETAIL_PASTE(a, b)

namespace tw::detail {

#ifdef TICKWORK_NO_PROFILER
inline constexpr bool has_profiler = false;
#else
inline constexpr bool has_profiler = true;
#endif

enum class ZoneKind : std::uint8_t {
  work,
  part,    ///< One thread's share of a parallel loop, under the name of the zone that started the loop.
  wait,    ///< The thread has nothing to do.
  tick,    ///< Its number is that of the tick that it published.
  frame,   ///< Its number is that of the tick that it showed.
  member,  ///< One turn of a system that is fused with others.
  gpu,     ///< Time on no thread.

  // The remaining kinds are notes for the profiler's table, and have no place on the timeline.
  path,   ///< A task on a graph's critical path. Its depth is how many more follow.
  share,  ///< One run of a fused system. Its length is the system's share of the task's time.
  hint,   ///< Its name says what slowed a run, and how to fix that.
  skip,   ///< A system did not run in a tick.
  match,  ///< Its number is how many entities a run of a system matched.
};

constexpr bool is_note(ZoneKind kind) { return kind >= ZoneKind::path; }

/// How many `ZoneReader`s exist. Relaxed throughout: it is a switch, and guards nothing.
extern TICKWORK_SHARED_DATA std::atomic<int> zone_readers;

inline bool recording_zones() { return has_profiler && zone_readers.load(std::memory_order_relaxed) != 0; }

/// Records the time from its construction to its destruction. The name must last as long as the process, so use a
/// literal or `intern_name`. With a null name it records nothing.
class Zone {
 public:
  explicit Zone(const char* name, ZoneKind kind = ZoneKind::work) {
    if (recording_zones()) [[unlikely]]
      begin(name, kind);
  }
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;
  ~Zone() {
    if (has_profiler && name_) [[unlikely]]
      end();
  }

  void set_number(std::int64_t number) { number_ = number; }

  /// The name of the calling thread's innermost zone, or `otherwise`.
  static const char* innermost(const char* otherwise);

  /// Whether the calling thread is in a zone of that kind.
  static bool within(ZoneKind kind);

  /// Records a length of time that was measured some other way, and has just ended.
  static void note(const char* name, ZoneKind kind, Duration length, int depth = 0);
  static void note(const char* name, ZoneKind kind, std::size_t number = 0) { note(name, kind, Duration(number)); }

 private:
  void begin(const char* name, ZoneKind kind);
  void end() const;

  // The rest are set only if there is a name, so that a zone that is off stores one word.
  const char* name_ = nullptr;
  const Zone* outer_;
  std::int64_t began_;
  std::int64_t number_;
  int depth_;
  ZoneKind kind_;
};

/// Interns `name`: returns the one copy of it, which is never freed.
const char* intern_name(std::string_view name);

}  // namespace tw::detail
