// A list of any length, for a component, a resource or a message:
//
//   struct Path { tw::List<glm::vec2> points; };
//
//   path.points.push_back({3, 4});
//   if (arrived(path.points.front())) path.points.pop_front();
//   for (glm::vec2& point : path.points.edit()) point += offset;
//
// Copies share their elements until one of them is changed (copy-on-write), so history and snapshots keep a list for
// the price of a pointer. That is why reading and writing use different functions, as with `World::get` and
// `World::edit`.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <span>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/detail/list_buffer.hpp>

namespace tw {

/// A copy-on-write vector. One thread at a time may change a list, while other threads use its copies. A reference to
/// an element is valid until the list is next changed, and a reference from `edit` also ends when the list is next
/// copied. An index out of range throws.
template <class T>
class List {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the standard library asks for these
  using value_type = T;
  using const_iterator = const T*;
  // NOLINTEND(readability-identifier-naming)

  List() = default;
  List(std::initializer_list<T> values) : List(values.begin(), values.end()) {}

  /// Copies the elements of a vector, an array or a span.
  template <class Range>
    requires(!std::is_same_v<Range, List>) && requires(const Range& range) { range.begin() != range.end(); }
  explicit List(const Range& values) : List(values.begin(), values.end()) {}

  template <class Iterator, class = typename std::iterator_traits<Iterator>::iterator_category>
  List(Iterator first, Iterator last) {
    if constexpr (requires { last - first; }) reserve(static_cast<std::size_t>(last - first));
    for (; first != last; ++first) push_back(*first);
  }

  List(const List&) = default;
  List& operator=(const List& other) {
    List(other).swap(*this);
    return *this;
  }
  List(List&& other) noexcept { *this = std::move(other); }
  List& operator=(List&& other) noexcept {
    List old;  // In either assignment, `other` may be inside one of the elements that are destroyed.
    old.swap(other);
    swap(old);
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const T* data() const { return elements(); }
  const T* begin() const { return elements(); }
  const T* end() const { return elements() + size_; }
  const T& operator[](std::size_t index) const { return elements()[checked(index)]; }
  const T& front() const { return (*this)[0]; }
  const T& back() const { return (*this)[size() - 1]; }

  /// Returns one element, or all of them, for writing. Shared elements are copied first.
  T& edit(std::size_t index) { return edit()[checked(index)]; }
  std::span<T> edit() {
    reserve(size_);
    return {elements(), size_};
  }

  void push_back(T value) {
    reserve(size() + 1);
    elements()[size_++] = std::move(value);
  }

  /// Remove the last or the first element in constant time, without copying shared elements.
  void pop_back() {
    release(checked(size() - 1));
    --size_;
  }
  void pop_front() {
    release(checked(0));
    ++first_;
    --size_;
  }

  /// Inserts `value` before `index`, which may be `size()`.
  void insert(std::size_t index, T value) {
    if (index != size_) checked(index);
    push_back(std::move(value));
    std::rotate(elements() + index, elements() + size_ - 1, elements() + size_);
  }

  void erase(std::size_t index) {
    const std::span<T> rest = edit().subspan(checked(index));
    std::move(rest.begin() + 1, rest.end(), rest.begin());
    pop_back();
  }

  /// Removes the elements that satisfy the predicate, keeps the order of the rest, and returns how many were removed.
  template <class Predicate>
  std::size_t erase_if(const Predicate& should_erase) {
    const auto first = static_cast<std::size_t>(std::find_if(begin(), end(), should_erase) - begin());
    if (first == size_) return 0;
    const std::span<T> all = edit();
    std::size_t kept = first;
    for (T& value : all.subspan(first + 1)) {
      if (!should_erase(std::as_const(value))) all[kept++] = std::move(value);
    }
    resize(kept);
    return all.size() - kept;
  }

  // NOLINTNEXTLINE(performance-unnecessary-value-param): it may be one of the elements, which move
  void resize(std::size_t size, T value = T()) {
    if (size > size_) {
      reserve(size);
      std::fill(elements() + size_, elements() + size, value);
    }
    for (std::size_t index = size; index < size_; ++index) release(index);
    size_ = static_cast<std::uint32_t>(size);
  }

  /// Removes all elements and releases their memory.
  void clear() { *this = List(); }

  /// Stops sharing the elements with any copy, and makes room for `size` of them.
  void reserve(std::size_t size) {
    if (!buffer_ || !buffer_.unique() || size > buffer_->capacity - first_) [[unlikely]]
      make_room(std::max<std::size_t>(size, size_));
  }

  void swap(List& other) noexcept {
    std::swap(buffer_, other.buffer_);
    std::swap(first_, other.first_);
    std::swap(size_, other.size_);
  }

  friend bool operator==(const List& a, const List& b) { return std::equal(a.begin(), a.end(), b.begin(), b.end()); }

 private:
  friend detail::ListAccess;

  T* elements() const { return buffer_ ? static_cast<T*>(buffer_->elements(alignof(T))) + first_ : nullptr; }

  std::size_t checked(std::size_t index) const {
    if (index >= size_) [[unlikely]]
      detail::throw_list_index(index, size_);
    return index;
  }

  /// Frees the memory that a removed element owns.
  void release([[maybe_unused]] std::size_t index) {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      if (buffer_.unique()) elements()[index] = T();
    }
  }

  TICKWORK_NOINLINE void make_room(std::size_t size) {
    static_assert(std::is_default_constructible_v<T> && std::is_copy_assignable_v<T>,
                  "The elements of a tw::List need a default constructor, and must be assignable.");
    if (size == 0) return clear();
    const bool own = buffer_ && buffer_.unique();
    if (own && size + size / 4 <= buffer_->capacity) {  // A list used as a queue has reached the end of its buffer.
      std::move(elements(), elements() + size_, elements() - first_);
    } else {
      detail::Ref<detail::ListBuffer> larger = detail::ListBuffer::make<T>(detail::list_capacity(size_, size));
      T* to = static_cast<T*>(larger->elements(alignof(T)));
      own ? std::move(elements(), elements() + size_, to) : std::copy_n(elements(), size_, to);
      buffer_ = std::move(larger);
    }
    first_ = 0;
  }

  detail::Ref<detail::ListBuffer> buffer_;
  std::uint32_t first_ = 0;  // The list is a range of the buffer that starts here.
  std::uint32_t size_ = 0;
};

}  // namespace tw
