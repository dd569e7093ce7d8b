// Parameters that a system may take, besides components, `Tick`, `Input`, `Commands` and those in query.hpp and
// lookup.hpp. Each is a small handle that is valid for one call of the system.
#pragma once

#include <cstddef>
#include <span>

#include <tickwork/sim/detail/command_buffer.hpp>
#include <tickwork/sim/reactions.hpp>

namespace tw {

/// A write-only component, whose old value is neither read nor copied. If the system does not assign to it, the
/// component keeps its old value.
template <class T>
class Out {
 public:
  TICKWORK_GLUE Out& operator=(const T& value) {
    *value_ = value;
    return *this;
  }

 private:
  friend detail::Access;
  TICKWORK_GLUE explicit Out(T* value) : value_(value) {}
  T* value_;
};

/// Selects only entities that have T, without reading it.
template <class T>
class With {
  friend detail::Access;
  static constexpr detail::Term term{detail::Role::with, detail::component_id<T>()};
  TICKWORK_GLUE With(const void*, void*) {}
};

/// Selects only entities that lack T.
template <class T>
class Without {
  friend detail::Access;
  static constexpr detail::Term term{detail::Role::without, detail::component_id<T>()};
  TICKWORK_GLUE Without(const void*, void*) {}
};

/// The world's one resource of type T. Take `Res<const T>` to read it. A system that can change one runs on one
/// thread, in a fixed order.
template <class T>
class Res {
 public:
  TICKWORK_GLUE T& operator*() const { return *resource_; }
  TICKWORK_GLUE T* operator->() const { return resource_; }

 private:
  friend detail::Access;
  static constexpr detail::Term term{std::is_const_v<T> ? detail::Role::read_resource : detail::Role::write_resource,
                                     detail::type_id<T>};
  TICKWORK_GLUE Res([[maybe_unused]] const void* in, [[maybe_unused]] void* out) {
    if constexpr (std::is_const_v<T>) {
      resource_ = static_cast<T*>(in);
    } else {
      resource_ = static_cast<T*>(out);
    }
  }
  T* resource_;
};

namespace detail {

template <class Event>
constexpr TypeId event_id() {
  static_assert(Storable<Event>, "An event must be made of " TICKWORK_STORABLE);
  check_alignment<Event>();
  return type_id<Event>;
}

/// The size of an event in a sender's buffer. An empty event takes one byte, so that it can be counted.
constexpr std::size_t event_size(TypeId type) { return type->size == 0 ? 1 : packed_size_of(type); }

}  // namespace detail

/// Sends events to every system that takes `Events<Event>`. They arrive in the order of systems, then of entities.
template <class Event>
class Send {
  static_assert(!detail::is_reaction<Event>, "Only the world sends Added, Removed and Changed.");

 public:
  void send(const Event& event) const {
    const Event& lasting = buffer_->keep(event);
    detail::pack(buffer_->append(detail::event_size(detail::type_id<Event>)), lasting);
  }

 private:
  friend detail::Access;
  static constexpr detail::Term term{detail::Role::send, detail::event_id<Event>()};
  TICKWORK_GLUE Send(const void*, void* out) : buffer_(static_cast<detail::CommandBuffer*>(out)) {}
  detail::CommandBuffer* buffer_;
};

/// The events that were sent, or posted from outside, since this system last ran. The system sees each event exactly
/// once. Events from a system that runs later in the tick arrive in the next tick. See reactions.hpp for the events
/// that the world sends.
template <class Event>
class Events : public std::span<const Event> {
  friend detail::Access;
  static constexpr detail::Term term{detail::Role::events, detail::event_id<Event>(), detail::watched_by<Event>};
  Events(const void* in, void*) : Events(*static_cast<const detail::Values*>(in)) {}
  explicit Events(const detail::Values& inbox)
      : std::span<const Event>(reinterpret_cast<const Event*>(inbox.data()), inbox.size()) {}
};

}  // namespace tw
