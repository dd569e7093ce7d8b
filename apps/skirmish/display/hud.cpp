#include "skirmish/display/hud.hpp"

#include "skirmish/rules/assets.hpp"
#include "skirmish/rules/battle.hpp"

namespace skirmish {
namespace {

constexpr tw::Color plate{15, 18, 22, 200};
constexpr std::string_view initials = "SAR";  ///< By `Kind`.
constexpr float farthest_for_health_bars = 100;

void draw_bar(const tw::Canvas& canvas, glm::vec2 centre, glm::vec2 size, float share, tw::Color color,
              tw::Color frame = plate) {
  canvas.rect(centre - size / 2.0F - 1.0F, size + 2.0F, frame);
  canvas.rect(centre - size / 2.0F, {size.x * share, size.y}, color);
}

}  // namespace

std::string name_of(Side side) { return side == Side::red ? "Red" : "Blue"; }

void draw_bars(tw::Stage& stage, const Camera& camera, const Selection& selection) {
  const tw::Canvas canvas = stage.canvas(tw::ViewId::main);
  const auto is_near = [&](const tw::Position& position) {
    return glm::distance(on_map(position), camera.focus()) < 1.2F * camera.distance();
  };
  if (camera.distance() < farthest_for_health_bars) {
    stage.each<Health, tw::Position>([&](tw::Entity soldier, const Health& health, const tw::Position& position) {
      if (health.share == 1 || !is_near(position)) return;
      const tw::Color color = health.share > 0.4F ? tw::Color{110, 230, 90} : tw::Color{250, 190, 50};
      draw_bar(canvas.pinned_to(soldier, {0, 2.6F, 0}), {0, 0}, {600 / camera.distance(), 1}, health.share, color);
    });
  }
  stage.each<Company, tw::Position>([&](tw::Entity entity, const Company& company, const tw::Position& position) {
    if (!is_near(position)) return;
    const tw::Canvas over = canvas.pinned_to(entity, {0, 6, 0});
    const float share = static_cast<float>(company.strength()) / static_cast<float>(company.size);
    if (selection.contains(entity)) over.outline({-17, -6}, {34, 12}, {255, 255, 160}, 2);
    draw_bar(over, {0, 0}, {28, 6}, share, color_of(company.side));
    over.rect({-29, -7}, {11, 14}, plate);
    over.text({-23, 0}, initials.substr(index(company.kind), 1), {.align = {0.5F, 0.5F}});
  });
  stage.each<Beacon>([&](tw::Entity entity, const Beacon& beacon) {
    draw_bar(canvas.pinned_to(entity, {0, 9, 0}), {0, 0}, {70, 8}, std::abs(beacon.control),
             color_of(beacon.control > 0 ? Side::blue : Side::red));
  });
}

void draw_score(tw::Stage& stage) {
  const Battle& battle = *stage.resource<Battle>();
  const tw::Canvas canvas = stage.canvas();
  for (const Side side : sides) {
    const std::uint32_t points = std::min(battle.points[index(side)], battle.goal);
    const glm::vec2 centre(canvas.size().x / 2 + (side == Side::red ? -125.0F : 125.0F), 22);
    draw_bar(canvas, centre, {230, 22}, static_cast<float>(points) / static_cast<float>(battle.goal), color_of(side));
    canvas.text(centre, name_of(side) + "  " + std::to_string(points) + " / " + std::to_string(battle.goal),
                {.align = {0.5F, 0.5F}});
  }
  if (battle.winner)
    draw_caption(stage, 0.22F, name_of(*battle.winner) + " wins", {.size = 48, .color = color_of(battle.winner)});
}

void draw_caption(tw::Stage& stage, float height, const std::string& text, const tw::TextStyle& style) {
  const tw::Canvas canvas = stage.canvas();
  tw::TextStyle centred = style;
  centred.align = {0.5F, 0.5F};
  centred.wrap_width = 0.9F * canvas.size().x;
  const glm::vec2 centre = canvas.size() * glm::vec2(0.5F, height);
  const glm::vec2 size = tw::measure_text(text, centred) + 14.0F;
  canvas.rect(centre - size / 2.0F, size, plate);
  canvas.text(centre, text, centred);
}

}  // namespace skirmish
