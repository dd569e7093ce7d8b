#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace tw::detail {

/// The count inside an object that `Ref` shares.
struct RefCount {
  mutable std::atomic<std::uint32_t> refs{0};
};

/// An intrusive reference-counted handle. Unlike `std::shared_ptr` it allocates nothing, and `unique` is safe to act on
/// across threads. The last handle to be destroyed calls `retire(object)`.
template <class T>
class Ref {
 public:
  Ref() = default;
  explicit Ref(T* object) : object_(object) {
    // Relaxed: whoever makes a handle already holds the object, so there is nothing to order.
    if (object_) object_->refs.fetch_add(1, std::memory_order_relaxed);
  }

  /// Makes the first handle to an object that no other thread can reach yet, with no atomic increment.
  static Ref first(T* object) {
    object->refs.store(1, std::memory_order_relaxed);
    Ref ref;
    ref.object_ = object;
    return ref;
  }

  Ref(const Ref& other) : Ref(other.object_) {}
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  ~Ref() {
    // Pairs with the same line in other holders, and with `unique`: our reads end before the object is reused.
    if (object_ && object_->refs.fetch_sub(1, std::memory_order_acq_rel) == 1) retire(object_);
  }

  /// Touches no count if both handles refer to the same object, which is the usual case in publishing.
  Ref& operator=(const Ref& other) {  // NOLINT(bugprone-unhandled-self-assignment): the comparison covers it
    if (object_ != other.object_) *this = Ref(other);
    return *this;
  }
  Ref& operator=(Ref&& other) noexcept {
    const Ref old(std::move(*this));
    object_ = std::exchange(other.object_, nullptr);
    return *this;
  }

  T* get() const { return object_; }
  T& operator*() const { return *object_; }
  T* operator->() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }
  bool operator==(const Ref&) const = default;

  /// Whether nobody else holds the object. Acquire: pairs with the decrement in the destructor.
  bool unique() const { return object_->refs.load(std::memory_order_acquire) == 1; }

 private:
  T* object_ = nullptr;
};

}  // namespace tw::detail
