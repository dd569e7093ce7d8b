#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <tickwork/runtime/components_3d.hpp>
#include <tickwork/runtime/error.hpp>

namespace tw {

// `start` must not change, because a fade counts from it.
void Playback::set_speed(float new_speed, Duration now) {
  const double shift = static_cast<double>((now - start).count()) * (double{speed} - double{new_speed});
  if (std::abs(shift + static_cast<double>(offset.count())) < 0x1p62) offset += Duration(std::llround(shift));
  speed = new_speed;
}

void Animation::play(const Playback& next, Duration fade_time) {
  *this = {.current = next, .previous = weight_at(next.start) < 0.5F ? previous : current, .fade = fade_time};
}

float Animation::weight_at(Duration now) const {
  if (fade <= Duration::zero()) return previous.clip == NameHash{} || now >= current.start ? 1 : 0;
  return static_cast<float>(std::clamp(to_seconds(now - current.start) / to_seconds(fade), 0.0, 1.0));
}

void HiddenParts::hide(NameHash name) {
  if (name == NameHash{} || contains(name)) return;
  const auto free = static_cast<std::size_t>(std::ranges::find(names, NameHash{}) - names.begin());
  if (free == names.size())
    throw Error(fmt::format("an object can hide {} names; hang its parts on fewer nodes, and hide those", max_names));
  names[free] = name;
}

void HiddenParts::show(NameHash name) { std::ranges::replace(names, name, NameHash{}); }

bool HiddenParts::contains(NameHash name) const { return name != NameHash{} && std::ranges::count(names, name) > 0; }

}  // namespace tw
