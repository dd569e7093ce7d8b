#pragma once

#include <cstring>
#include <memory>

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

/// A vector of a storable type that is known only at run time. An empty struct takes a byte, so that it can be counted.
/// Clearing keeps the memory.
class Values {
 public:
  Values() = default;
  explicit Values(TypeId type) : type_(type) {}

  /// Holds a copy of one value.
  Values(TypeId type, const void* value) : type_(type) { append(value, 1); }

  Values(const Values& other) : type_(other.type_) { append(other); }
  Values(Values&& other) noexcept { swap(other); }
  Values& operator=(const Values& other);
  Values& operator=(Values&& other) noexcept;
  ~Values() { clear(); }

  TypeId type() const { return type_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::size_t stride() const { return std::max<std::size_t>(type_->size, 1); }
  std::byte* data() const { return bytes_.get(); }
  std::byte* operator[](std::size_t index) const { return data() + index * stride(); }

  /// Appends copies of `values`, which must not point into this vector. Plain values need not be aligned.
  void append(const void* values, std::size_t count);
  void append(const Values& other) { append(other.data(), other.size()); }

  /// Adds values to be overwritten, and returns the first. Plain ones are all zeros.
  std::byte* extend(std::size_t count);

  void clear();
  void swap(Values& other) noexcept;

  /// The bytes that it occupies, including the values' lists and text.
  std::size_t memory() const;

 private:
  struct Free {
    void operator()(std::byte* bytes) const;
  };

  void reserve(std::size_t size);

  TypeId type_;
  std::unique_ptr<std::byte, Free> bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// Copy-assigns to a value that is already constructed.
inline void assign_value(TypeId type, void* to, const void* from) {
  if (type->lifecycle) {
    type->lifecycle->copy(to, from);
  } else {
    std::memcpy(to, from, type->size);
  }
}

}  // namespace tw::detail
