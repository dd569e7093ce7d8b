#pragma once

#include <cstring>
#include <functional>
#include <stop_token>
#include <vector>

#include <tickwork/runtime/message.hpp>
#include <tickwork/sim/detail/term.hpp>

namespace tw::detail {

/// Does its work, and hands the result to the second argument.
using BackgroundJob = std::function<void(const std::stop_token&, FunctionRef<void(Message)>)>;

/// What one chunk of one system has asked for. Merging these in a fixed order is what keeps parallel systems
/// repeatable. Each has a cache line of its own.
struct alignas(64) Outbox {
  std::vector<std::byte> bytes;
  std::vector<BackgroundJob> jobs;
  std::uint32_t spawns = 0;
  const void* owner = nullptr;

  /// Makes the calling thread the only one that may append.
  void claim();

  /// Makes room for `size` more bytes. Throws on any thread but the owner.
  std::byte* append(std::size_t size);

  void clear() {
    bytes.clear();
    jobs.clear();
    spawns = 0;
  }
};

enum class Op : std::uint32_t { spawn, despawn, add, remove, set_parent, teleport, notify, stop };

/// An entity, or with a generation of 0, the nth that this outbox spawns, counted from 1.
using Target = Entity;

/// Stands before each command in an outbox. The values of `types` follow it without gaps, except after `remove`.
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
