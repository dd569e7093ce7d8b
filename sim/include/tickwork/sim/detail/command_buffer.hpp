#pragma once

#include <cstring>
#include <functional>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include <tickwork/runtime/detail/pooled_vector.hpp>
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

/// What one stretch of one system's entities has asked for. Merging these in a fixed order is what keeps parallel
/// systems repeatable.
class CommandBuffer {
 public:
  /// For the calling thread, whose `loop_depth` is `depth`.
  CommandBuffer(BlockPool& pool, const int& depth) : bytes(pool), own_depth_(depth), depth_(&depth) {}

  PooledVector<std::byte> bytes;
  std::vector<JobRequest> jobs;
  std::uint32_t spawns = 0;

  /// Throws in a parallel loop that began after the buffer was made, even one so short that it stays on this thread.
  void require_own_loop() const {
    if (owner_ != std::this_thread::get_id() || *depth_ != own_depth_) [[unlikely]]
      refuse_nested_loop();
  }

  /// Makes room for `size` more bytes.
  std::byte* append(std::size_t size) {
    require_own_loop();
    return bytes.extend(size);
  }

 private:
  [[noreturn]] static void refuse_nested_loop();

  int own_depth_;
  const int* depth_;
  std::thread::id owner_ = std::this_thread::get_id();
};

enum class Op : std::uint16_t { spawn, despawn, add, remove, set_parent, teleport, notify, stop };

/// An entity, or with a generation of 0, the nth that this buffer spawns, counted from 1.
using Target = Entity;

/// Stands before each command in a buffer. Its values follow it without gaps.
struct Command {
  Op op;
  std::uint16_t type_count;
  std::uint32_t value_bytes;
  Target target;
  const TypeId* types;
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
