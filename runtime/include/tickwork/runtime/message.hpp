#pragma once

#include <cstring>
#include <optional>
#include <vector>

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw {

/// The largest value that a queue between threads carries, in bytes.
inline constexpr std::size_t max_message_size = std::size_t{64} * 1024;

/// A borrowed view of one plain value of any type, on its way between threads.
class Message {
 public:
  Message(detail::TypeId type, const void* bytes) : type_(type), bytes_(bytes) {}

  template <class T>
  static Message of(const T& value) {
    static_assert(detail::BytesOnly<T>, "A message must be a plain struct: no pointer, std::string or std::vector.");
    detail::check_alignment<T>();
    static_assert(sizeof(T) <= max_message_size, "A message may take at most 64 KiB.");
    return {detail::type_id<T>, &value};
  }

  /// The value, if it is a T.
  template <class T>
  std::optional<T> as() const {
    if (type_ != detail::type_id<T>) return std::nullopt;
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes_, type_->size);
    return value;
  }

  detail::TypeId type() const { return type_; }
  const void* bytes() const { return bytes_; }

 private:
  detail::TypeId type_;
  const void* bytes_;
};

/// Copies of messages, in order. Clearing keeps the memory. One thread at a time.
class MessageList {
 public:
  void push_back(Message message);
  void pop_back();
  void erase_front(std::size_t count);
  void clear();

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  std::size_t payload_bytes() const { return payload_.size(); }

  /// Valid until the list changes.
  Message operator[](std::size_t index) const {
    return {entries_[index].type, payload_.data() + entries_[index].offset};
  }

 private:
  struct Entry {
    detail::TypeId type;
    std::size_t offset;
  };

  std::vector<Entry> entries_;
  std::vector<std::byte> payload_;
};

}  // namespace tw
