// The components, resources and messages that generated programs are made of.
#pragma once

#include <cstring>
#include <numeric>
#include <tickwork/sim.hpp>
#include <vector>

namespace tw::test {

/// Owns memory.
struct Bag {
  List<std::uint32_t> items;
  std::string label;
  std::variant<std::uint8_t, double> charm;
  bool operator==(const Bag&) const = default;
};
struct alignas(64) Big {
  std::array<std::uint32_t, 20> words{};
  bool operator==(const Big&) const = default;
};
struct Hp {
  std::uint32_t points = 0;
  bool operator==(const Hp&) const = default;
};
/// Holds ids that may be provisional during a tick, so no system computes with them.
struct Link {
  Entity last;
  List<Entity> others{};
};
struct Padded {
  std::uint8_t small = 0;
  std::uint32_t large = 0;
  bool flag = false;
  bool operator==(const Padded&) const = default;
};
/// These two are rotated in the plane, which compilers like to do with fused instructions.
struct Spin {
  float x = 1;
  float y = 0;
  bool operator==(const Spin&) const = default;
};
struct Wide {
  double x = 1;
  double y = 0;
  bool operator==(const Wide&) const = default;
};
struct Tag {};

/// Every component in use, in the order of their names, which is the order of tables.
template <template <class...> class Of>
using AllComponents =
    Of<Color, Hidden, Lifetime, Parent, Position, Sphere, Bag, Big, Hp, Link, Padded, Spin, Tag, Wide>;

/// Changes a component in a way that depends on its old value and on `salt`. Floats stay finite.
inline void mutate(Bag& bag, std::uint32_t salt) {
  if (salt % 4 != 0) bag.items.push_back(salt);
  if (bag.items.size() > salt % 7) salt % 2 == 0 ? bag.items.pop_front() : bag.items.pop_back();
  if (salt % 8 == 1 && !bag.items.empty()) ++bag.items.edit(0);
  bag.label.resize(salt % 24, static_cast<char>('a' + salt % 26));
  bag.charm = salt % 3 == 0 ? decltype(bag.charm)(salt / 7.0) : std::uint8_t{1};
}
inline void mutate(Big& big, std::uint32_t salt) { big.words[salt % big.words.size()] += salt; }
inline void mutate(Hp& hp, std::uint32_t salt) { hp.points = hp.points * 3 + salt; }
inline void mutate(Sphere& sphere, std::uint32_t salt) {
  sphere.radius = sphere.radius / 2 + static_cast<float>(salt % 64);
}
inline void mutate(Color& color, std::uint32_t salt) {
  color = {color.g, static_cast<std::uint8_t>(color.r + salt), color.b};
}
inline void mutate(Padded& padded, std::uint32_t salt) {
  padded = {static_cast<std::uint8_t>(salt), padded.large * 5 + padded.small, !padded.flag};
}
inline void mutate(Position& position, std::uint32_t salt) {
  position = {position.y * 0.7F + static_cast<float>(salt % 64), position.x * 0.9F, position.z};
}
inline void mutate(Spin& spin, std::uint32_t salt) {
  const float sine = 0.7F + static_cast<float>(salt % 8) / 80;
  spin = {spin.x * 0.6F - spin.y * sine, spin.y * 0.6F + spin.x * sine};
}
inline void mutate(Wide& wide, std::uint32_t salt) {
  const double sine = 0.7 + static_cast<double>(salt % 8) / 80;
  wide = {wide.x * 0.6 - wide.y * sine, wide.x * sine + wide.y * 0.6};
}

/// A number that depends on every bit of a component but its padding.
template <class T>
std::uint32_t digest(const T& value) {
  if constexpr (std::is_empty_v<T>) {
    return 1;
  } else if constexpr (std::is_same_v<T, Padded>) {
    return value.large * 1021 + value.small * 2U + (value.flag ? 1 : 0);
  } else if constexpr (std::is_same_v<T, Bag>) {
    const auto start = static_cast<std::uint32_t>(std::hash<std::string>()(value.label) + value.charm.index());
    return std::accumulate(value.items.begin(), value.items.end(), start,
                           [](auto sum, auto item) { return sum * 31 + item; });
  } else if constexpr (std::is_same_v<T, Link>) {
    return std::accumulate(value.others.begin(), value.others.end(), digest(value.last),
                           [](auto sum, Entity other) { return sum * 31 + digest(other); });
  } else if constexpr (std::is_same_v<T, Big>) {
    return digest(value.words);
  } else {
    std::uint32_t sum = 0;
    for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(value))
      sum = sum * 31 + word;
    return sum;
  }
}

template <class T>
T made_of(std::uint32_t salt) {
  T value{};
  mutate(value, salt);
  return value;
}

struct Total {
  std::uint32_t value = 0;
  void add(std::uint32_t more) { value = value * 33 + more; }
};

/// A resource that is not plain.
struct Diary {
  std::vector<std::byte> entries;

  std::vector<std::byte> save() const { return entries; }
  void load(std::span<const std::byte> bytes) { entries.assign(bytes.begin(), bytes.end()); }
};

/// The component that a serial system was called for last. It is cleared in each tick.
struct Trail {
  static constexpr bool rebuilt_each_tick = true;
  void* last = nullptr;
  std::uint32_t system = 0;
};

/// Sent between systems.
struct Hit {
  Entity victim;
};

/// Sent with the id of what a command spawns.
struct Birth {
  Entity child;
};

/// What a job with a due tick gives back.
struct Parcel {
  List<std::uint32_t> values;
};

/// Posted from outside.
struct Order {
  std::uint32_t value = 0;
  String text{};
  bool operator==(const Order&) const = default;
};

/// A notice.
struct Sound {
  std::uint8_t pitch = 0;  // Leaves padding.
  std::uint32_t value = 0;
  auto operator<=>(const Sound&) const = default;
};

/// What a background job is given, and gives back.
struct Answer {
  std::uint32_t tick = 0;
  std::uint32_t system = 0;
  std::uint32_t value = 0;
  auto operator<=>(const Answer&) const = default;
};

}  // namespace tw::test
