#include <tickwork/runtime/message.hpp>

namespace tw {

void MessageList::push_back(Message message) {
  const auto* bytes = static_cast<const std::byte*>(message.bytes());
  entries_.push_back({message.type(), payload_.size()});
  payload_.insert(payload_.end(), bytes, bytes + message.type()->size);
}

void MessageList::pop_back() {
  payload_.resize(entries_.back().offset);
  entries_.pop_back();
}

void MessageList::erase_front(std::size_t count) {
  const std::size_t bytes = count < size() ? entries_[count].offset : payload_.size();
  payload_.erase(payload_.begin(), payload_.begin() + static_cast<std::ptrdiff_t>(bytes));
  entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(count));
  for (Entry& entry : entries_) entry.offset -= bytes;
}

void MessageList::clear() {
  entries_.clear();
  payload_.clear();
}

}  // namespace tw
