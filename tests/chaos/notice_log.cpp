#include "chaos/notice_log.hpp"

#include "chaos/game.hpp"
#include "chaos/require.hpp"

namespace tw::chaos {
namespace {

std::string text_of(Message notice) {
  if (const auto milestone = notice.as<Milestone>()) return fmt::format("milestone {}", milestone->digest);
  const Shout shout = notice.as<Shout>().value_or(Shout{});
  return fmt::format("shout of {}:{} '{}'", shout.pet.index, shout.pet.generation, shout.text.view());
}

}  // namespace

void require_same_notices(const Notices& heard, const Notices& expected, std::int64_t first, std::int64_t last) {
  const auto require_within = [&](const Notices& some, const Notices& all, const char* problem) {
    for (const auto& notice : some) {
      const auto& [tick, text] = notice;
      require(tick <= first || tick > last || all.contains(notice), "the {} of tick {} {}", text, tick, problem);
    }
  };
  require_within(expected, heard, "was not heard");
  require_within(heard, expected, "did not happen, and was not withdrawn");
}

std::uint64_t checksum_of(const NoticeEvent& event) {
  const std::uint64_t hash = Random(std::hash<std::string>()(text_of(event.message)) + event.tick).bits();
  return event.withdrawn ? 0 - hash : hash;
}

void NoticeLog::drain(Duration until) {
  const std::scoped_lock lock(mutex_);
  listener_.drain(until, [this](const NoticeEvent& event) {
    checksum_ += checksum_of(event);
    const std::string text = text_of(event.message);
    if (event.withdrawn) {
      require(notices_.erase({event.tick, text}) == 1, "the {} of tick {} was withdrawn unsent", text, event.tick);
      require(!holds_milestones_ || !event.message.as<Milestone>(), "a notice that was held has been withdrawn");
    } else {
      require(notices_.emplace(event.tick, text).second, "the {} of tick {} was heard twice", text, event.tick);
    }
  });
  require(listener_.dropped() == 0, "a listener has dropped notices");
}

Notices NoticeLog::notices() {
  drain();
  const std::scoped_lock lock(mutex_);
  return notices_;
}

void NoticeLog::clear() {
  drain();
  const std::scoped_lock lock(mutex_);
  notices_.clear();
}

std::uint64_t NoticeLog::take_checksum() {
  drain();
  const std::scoped_lock lock(mutex_);
  return std::exchange(checksum_, 0);
}

}  // namespace tw::chaos
