#pragma once

#include <memory>
#include <thread>
#include <vector>

#include <tickwork/runtime/detail/pooled_vector.hpp>
#include <tickwork/sim/detail/job_request.hpp>
#include <tickwork/sim/detail/packing.hpp>
#include <tickwork/sim/detail/term.hpp>

namespace tw::detail {

/// Whether an id stands in for that of an entity which has yet to be spawned. No real index is so high.
constexpr bool is_provisional(Entity entity) { return entity.index >> 30 == 3; }

/// Where a buffer's commands come from. With a row and a count, it makes an id that is the same on any thread count.
struct CommandOrigin {
  std::int64_t tick = 0;
  std::size_t source = 0;  ///< Counts the `Commands` parameters of all systems.
  std::size_t first_row = 0;
};

/// What one stretch of one system's entities has asked for. Merging these in a fixed order is what keeps parallel
/// systems repeatable.
class CommandBuffer {
 public:
  /// For the calling thread, whose `loop_depth` is `depth`.
  CommandBuffer(BlockPool& pool, const int& depth, CommandOrigin origin)
      : bytes(pool), promises(pool), origin_(origin), own_depth_(depth), depth_(&depth) {}

  struct Promise {
    Entity id;            ///< Provisional.
    std::uint32_t spawn;  ///< Counted from 1.
  };

  PooledVector<std::byte> bytes;
  PooledVector<Promise> promises;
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

  /// Something to pack for `value` that lasts as long as the buffer.
  template <class T>
  const T& keep(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      return value;
    } else {
      require_own_loop();
      return *static_cast<const T*>(kept_.emplace_back(std::make_shared<T>(value)).get());
    }
  }

  /// The provisional id of one of its spawns, which is the `nth` of the call for `row`.
  Entity promise(std::uint32_t spawn, std::size_t row, std::uint32_t nth);

 private:
  [[noreturn]] static void refuse_nested_loop();

  std::vector<std::shared_ptr<void>> kept_;
  CommandOrigin origin_;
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

}  // namespace tw::detail
