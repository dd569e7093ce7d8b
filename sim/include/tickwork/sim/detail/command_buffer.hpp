#pragma once

#include <cstring>
#include <functional>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include <tickwork/runtime/message.hpp>
#include <tickwork/sim/detail/term.hpp>

namespace tw::detail {

/// Does its work, and hands the result to the second argument.
using BackgroundJob = std::function<void(const std::stop_token&, FunctionRef<void(Message)>)>;

/// What a job is asked to do, in a form that tells whether a tick that is run again asks for the same.
using JobKey = std::optional<std::uint64_t>;

std::uint64_t hash_of_value(TypeId type, const void* value);

/// Nothing if the value's bytes are not all there is to it.
template <class T>
JobKey job_key(const T& value) {
  // Under Clang, finding the padding of a struct takes making one.
  constexpr bool has_known_padding = !std::is_aggregate_v<T> || std::is_default_constructible_v<T>;
  if constexpr ((Plain<T> && has_known_padding) || std::is_pointer_v<T>) {
    return hash_of_value(type_id<T>, &value);
  } else {
    return std::nullopt;
  }
}

struct JobRequest {
  BackgroundJob work;
  JobKey key;
};

/// What one chunk of one system has asked for. Merging these in a fixed order is what keeps parallel systems
/// repeatable. Each has a cache line of its own.
class alignas(64) CommandBuffer {
 public:
  std::vector<std::byte> bytes;
  std::vector<JobRequest> jobs;
  std::uint32_t spawns = 0;

  /// Gives it to the calling thread, whose `loop_depth` this is.
  void claim(const int& depth);

  /// Throws in a parallel loop that began after the claim, even one so short that it stays on this thread.
  void require_claim() const;

  /// Makes room for `size` more bytes. It requires the claim.
  std::byte* append(std::size_t size);

  void clear() {
    bytes.clear();
    jobs.clear();
    spawns = 0;
  }

 private:
  int claimed_depth_ = 0;
  const int* depth_ = nullptr;
  std::thread::id owner_;
};

enum class Op : std::uint32_t { spawn, despawn, add, remove, set_parent, teleport, notify, stop };

/// An entity, or with a generation of 0, the nth that this buffer spawns, counted from 1.
using Target = Entity;

/// Stands before each command in a buffer. The values of `types` follow it without gaps, except after `remove`.
struct Command {
  Op op;
  Target target{};
  std::span<const TypeId> types{};
};

template <class... Components>
inline constexpr std::array<TypeId, sizeof...(Components)> component_ids{component_id<Components>()...};

template <class T>
inline constexpr std::array<TypeId, 1> one_type_id{type_id<T>};

/// Copies `values` to `bytes`, without gaps.
template <class... Values>
void pack([[maybe_unused]] std::byte* bytes, const Values&... values) {
  ((std::memcpy(bytes, &values, type_id<Values>->size), bytes += type_id<Values>->size), ...);
}

template <class... Values>
inline constexpr std::size_t packed_size = (std::size_t{0} + ... + type_id<Values>->size);

}  // namespace tw::detail
