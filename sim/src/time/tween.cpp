#include <glm/ext/quaternion_geometric.hpp>
#include <utility>

#include <tickwork/sim/tween.hpp>

namespace tw {
namespace {

/// A ball that is dropped, seen backwards: arcs that each last twice as long as the one before.
float bounce_in(float t) {
  const float time = t * 2.75F;
  for (const auto& [top, half_width] : {std::pair(0.125F, 0.125F), {0.5F, 0.25F}, {1.25F, 0.5F}}) {
    if (time < top + half_width) return half_width * half_width - (time - top) * (time - top);
  }
  return 1 - (time - 2.75F) * (time - 2.75F);
}

/// The ease-in curve of a family. The family's other two curves are made by mirroring it.
float ease_in(Ease family, float t) {
  const float growth = (exp(10 * std::numbers::ln2_v<float> * t) - 1) / 1023;  // Doubles ten times.
  switch (family) {
    case Ease::in_quad:
      return t * t;
    case Ease::in_cubic:
      return t * t * t;
    case Ease::in_sine:
      return 1 - cos(t * pi / 2);
    case Ease::in_expo:
      return growth;
    case Ease::in_circ:
      return 1 - std::sqrt(1 - t * t);
    case Ease::in_back:
      return t * t * (t + 1.70158F * (t - 1));  // Overshoots by a tenth.
    case Ease::in_elastic:
      return growth * cos((1 - t) * (2 * pi / 0.3F));
    case Ease::in_bounce:
      return bounce_in(t);
    default:
      return t;
  }
}

}  // namespace

float ease(Ease curve, float progress) {
  if (progress <= 0) return 0;
  if (progress >= 1) return 1;
  if (curve == Ease::linear) return progress;
  const std::uint32_t member = (static_cast<std::uint32_t>(curve) - 1) % 3;
  const auto family = static_cast<Ease>(static_cast<std::uint32_t>(curve) - member);
  if (member == 0) return ease_in(family, progress);
  if (member == 1) return 1 - ease_in(family, 1 - progress);
  return progress < 0.5F ? ease_in(family, 2 * progress) / 2 : 1 - ease_in(family, 2 - 2 * progress) / 2;
}

Rotation interpolate(const Rotation& from, const Rotation& to, float share) {
  const glm::quat start = from;
  const float cosine = glm::dot(start, glm::quat(to));
  const glm::quat across = to * (cosine < 0 ? -1.0F : 1.0F) + start * -std::abs(cosine);
  const float sine = glm::length(across);
  if (sine < 1e-6F) return from;
  const SinCos turned = sincos(atan2(sine, std::abs(cosine)) * share);
  return start * turned.cos + across * (turned.sin / sine);
}

}  // namespace tw
