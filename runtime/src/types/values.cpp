#include <cstring>
#include <utility>

#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/runtime/detail/values.hpp>

namespace tw::detail {

void Values::Free::operator()(std::byte* bytes) const {
  ::operator delete(bytes, std::align_val_t{max_plain_alignment});
}

Values& Values::operator=(const Values& other) {
  if (this == &other) return *this;
  clear();
  if (std::exchange(type_, other.type_) != other.type_) capacity_ = 0;
  append(other);
  return *this;
}

Values& Values::operator=(Values&& other) noexcept {
  Values(std::move(other)).swap(*this);
  return *this;
}

void Values::append(const void* values, std::size_t count) {
  if (count == 0) return;
  reserve(size_ + count);
  if (type_->lifecycle) {
    type_->lifecycle->construct_copies((*this)[size_], values, count);
  } else if (type_->size == 0) {
    std::memset((*this)[size_], 0, count);
  } else {
    std::memcpy((*this)[size_], values, count * type_->size);
  }
  size_ += count;
}

std::byte* Values::extend(std::size_t count) {
  reserve(size_ + count);
  std::byte* first = (*this)[size_];
  if (type_->lifecycle) {
    type_->lifecycle->construct(first, count);
  } else {
    std::fill_n(first, count * stride(), std::byte{});
  }
  size_ += count;
  return first;
}

void Values::clear() {
  if (size_ > 0 && type_->lifecycle) type_->lifecycle->destroy(data(), size_);
  size_ = 0;
}

void Values::swap(Values& other) noexcept {
  std::swap(type_, other.type_);
  std::swap(bytes_, other.bytes_);
  std::swap(size_, other.size_);
  std::swap(capacity_, other.capacity_);
}

std::size_t Values::memory() const {
  if (capacity_ == 0) return 0;
  std::size_t bytes = capacity_ * stride();
  for (std::size_t i = 0; type_->lifecycle && i < size_; ++i) bytes += heap_bytes(type_->description(), (*this)[i]);
  return bytes;
}

void Values::reserve(std::size_t size) {
  if (size <= capacity_) return;
  Values larger(type_);
  larger.capacity_ = std::max(size, 2 * capacity_);
  larger.bytes_.reset(
      static_cast<std::byte*>(::operator new(larger.capacity_ * stride(), std::align_val_t{max_plain_alignment})));
  if (type_->lifecycle) {
    larger.extend(size_);
    for (std::size_t i = 0; i < size_; ++i) type_->lifecycle->move(larger[i], (*this)[i]);
  } else {
    larger.append(*this);
  }
  swap(larger);
}

}  // namespace tw::detail
