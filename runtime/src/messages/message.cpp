#include <span>

#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/runtime/message.hpp>

namespace tw {
namespace {

constexpr std::size_t payload_alignment = alignof(std::max_align_t);

}  // namespace

bool detail::are_equal(Message a, Message b) {
  return a.type() == b.type() && (a.type()->size == 0 || are_equal(a.type()->description(), a.bytes(), b.bytes()));
}

void MessageList::push_back(Message message) {
  const detail::TypeId type = message.type();
  Entry entry{type, payload_.size(), type->size, nullptr};
  if (type->lifecycle || type->alignment > payload_alignment) {
    entry.box = std::make_shared<const detail::Values>(type, message.bytes());
    entry.bytes = entry.box->memory();
  } else {
    const auto* bytes = static_cast<const std::byte*>(message.bytes());
    entry.offset = (entry.offset + type->alignment - 1) & ~(type->alignment - 1);
    payload_.resize(entry.offset);
    payload_.insert(payload_.end(), bytes, bytes + type->size);
  }
  payload_bytes_ += entries_.emplace_back(std::move(entry)).bytes;
}

void MessageList::pop_back() {
  payload_.resize(entries_.back().offset);
  payload_bytes_ -= entries_.back().bytes;
  entries_.pop_back();
}

void MessageList::erase_front(std::size_t count) {
  if (count >= size()) {
    clear();
    return;
  }
  const std::size_t bytes = entries_[count].offset / payload_alignment * payload_alignment;
  payload_.erase(payload_.begin(), payload_.begin() + static_cast<std::ptrdiff_t>(bytes));
  for (const Entry& entry : std::span(entries_).first(count)) payload_bytes_ -= entry.bytes;
  entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(count));
  for (Entry& entry : entries_) entry.offset -= bytes;
}

void MessageList::clear() {
  entries_.clear();
  payload_.clear();
  payload_bytes_ = 0;
}

}  // namespace tw
