#pragma once

#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include <tickwork/runtime/detail/values.hpp>

namespace tw {

/// The largest value that a queue between threads carries, in bytes, not counting its lists and text.
inline constexpr std::size_t max_message_size = std::size_t{64} * 1024;

/// A borrowed view of one value of any type, on its way between threads.
class Message {
 public:
  Message(detail::TypeId type, const void* bytes) : type_(type), bytes_(bytes) {}

  /// A view of `value`, which must outlive the message.
  template <class T>
  static Message of(const T& value) {
    static_assert(detail::Storable<T>, "A message must be made of " TICKWORK_STORABLE);
    detail::check_alignment<T>();
    static_assert(sizeof(T) <= max_message_size, "A message may take at most 64 KiB, apart from its lists and text.");
    return {detail::type_id<T>, &value};
  }

  /// A copy of the value if it is a T, or else nothing.
  template <class T>
  std::optional<T> as() const {
    if (type_ != detail::type_id<T>) return std::nullopt;
    if constexpr (std::is_trivially_copyable_v<T>) {
      auto value = detail::blank<T>();
      std::memcpy(static_cast<void*>(&value), bytes_, detail::type_id<T>->size);
      return value;
    } else {
      return *static_cast<const T*>(bytes_);
    }
  }

  detail::TypeId type() const { return type_; }
  const void* bytes() const { return bytes_; }

 private:
  detail::TypeId type_;
  const void* bytes_;
};

namespace detail {
/// Whether they have the same type and value.
bool are_equal(Message a, Message b);
}  // namespace detail

/// An ordered list that owns copies of messages. Clearing keeps the memory. One thread at a time.
class MessageList {
 public:
  void push_back(Message message);
  void pop_back();
  void erase_front(std::size_t count);
  void clear();

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  /// The size of the values, including their lists and text.
  std::size_t payload_bytes() const { return payload_bytes_; }

  /// The returned view is valid until the list changes.
  Message operator[](std::size_t index) const {
    const Entry& entry = entries_[index];
    return {entry.type, entry.box ? entry.box->data() : payload_.data() + entry.offset};
  }

 private:
  /// A value is stored aligned in the payload, or in `box` if it owns memory or needs more alignment than the payload
  /// has.
  struct Entry {
    detail::TypeId type;
    std::size_t offset;
    std::size_t bytes;
    std::shared_ptr<const detail::Values> box;
  };

  std::vector<Entry> entries_;
  std::vector<std::byte> payload_;
  std::size_t payload_bytes_ = 0;
};

}  // namespace tw
