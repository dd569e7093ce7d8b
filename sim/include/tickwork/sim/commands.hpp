#pragma once

#include <type_traits>

#include <tickwork/sim/detail/command_buffer.hpp>

namespace tw {

/// Changes that a system asks for while others run. They are made at the end of the tick, or before the next system
/// that takes `World&`, in the order of systems and then of entities, so ids are the same on any thread count.
/// A command for an entity that has died by then does nothing. Using one inside a nested parallel loop throws.
class Commands {
 public:
  /// A living entity, or one that `spawn` has promised. A promise has no id yet, and is good for further commands in
  /// the same call alone.
  class Target {
   public:
    Target(Entity entity) : target_(entity ? entity : Entity{}) {}

    template <std::same_as<Entity> T>
    operator T() const {
      static_assert(sizeof(T) == 0,
                    "What Commands spawns has no id until the end of the tick. Keep the result in `auto` for further "
                    "commands, or spawn from a system that takes tw::World&.");
      return {};
    }

   private:
    friend Commands;
    explicit Target(std::uint32_t spawn) : target_{spawn, 0} {}
    detail::Target target_;
  };

  template <class... Components>
  Target spawn(const Components&... components) const {
    push(detail::Op::spawn, {}, detail::component_ids<Components...>, components...);
    return Target(++buffer_->spawns);
  }

  /// Its children go with it.
  void despawn(Target entity) const { push(detail::Op::despawn, entity.target_, {}); }

  /// Adds a component, or sets the one that is there.
  template <class T>
  void add(Target entity, const T& component) const {
    push(detail::Op::add, entity.target_, detail::component_ids<T>, component);
  }

  /// As `World::remove`.
  template <class T>
  void remove(Target entity) const {
    push(detail::Op::remove, entity.target_, detail::component_ids<T>);
  }

  /// As `World::set_parent`.
  void set_parent(Target child, Target parent) const {
    push(detail::Op::set_parent, child.target_, detail::one_type_id<Entity>, parent.target_);
  }

  /// As `World::teleport`.
  void teleport(Target entity, const Position& position) const {
    push(detail::Op::teleport, entity.target_, detail::one_type_id<Position>, position);
  }

  /// Sends a plain value to the display, such as a sound to play. See `NoticeQueue`.
  template <class Notice>
  void notify(const Notice& notice) const {
    push(detail::Op::notify, {}, detail::one_type_id<Notice>, notice);
    Message::of(notice);  // For its checks at compile time.
  }

  /// Ends the run, or the `step`, after this tick.
  void stop() const { push(detail::Op::stop, {}, {}); }

  /// Runs `job` on a low-priority thread, for as many ticks as it needs. It may take a `std::stop_token`, and must
  /// capture copies of what it uses. The plain value that it returns is posted, and so arrives as `Events<Result>`.
  ///
  /// If a rollback runs this tick again and it asks for the same job, the first one stands. Jobs are compared by what
  /// they capture, so one that captures anything but plain values is taken to differ, and is started afresh.
  template <class Job>
  void start(Job job) const {
    const detail::JobKey key = detail::job_key(job);
    request(key, std::move(job));
  }

  /// The same, for a job that is compared by `key` alone: a plain value that says what it is asked.
  template <class Key, class Job>
  void start(const Key& key, Job job) const {
    static_assert(detail::Plain<Key>, "A job's key must be a plain value: no pointer, std::string or std::vector.");
    request(detail::job_key(key), std::move(job));
  }

 private:
  friend detail::Access;
  static constexpr detail::Term term{detail::Role::commands};
  TICKWORK_GLUE Commands(const void*, void* out) : buffer_(static_cast<detail::CommandBuffer*>(out)) {}

  template <class... Values>
  void push(detail::Op op, detail::Target target, std::span<const detail::TypeId> types,
            const Values&... values) const {
    const detail::Command command{op, static_cast<std::uint16_t>(types.size()), detail::packed_size<Values...>, target,
                                  types.data()};
    detail::pack(buffer_->append(detail::packed_size<detail::Command, Values...>), command, values...);
  }

  template <class Job>
  void request(detail::JobKey key, Job job) const {
    buffer_->require_own_loop();
    auto work = [job = std::move(job)]([[maybe_unused]] const std::stop_token& stop,
                                       detail::FunctionRef<void(Message)> post) mutable {
      if constexpr (std::is_invocable_v<Job&, std::stop_token>) {
        post(Message::of(job(stop)));
      } else {
        post(Message::of(job()));
      }
    };
    buffer_->jobs.push_back({std::move(work), key});
  }

  detail::CommandBuffer* buffer_;
};

}  // namespace tw
