#include "chaos/hud.hpp"

#include <tickwork/render/imgui.hpp>

#include "chaos/choices.hpp"
#include "chaos/game.hpp"
#include "chaos/require.hpp"

namespace tw::chaos {
namespace {

void draw_random_text(const Canvas& canvas, glm::vec2 place, const Font& font, Random& random) {
  const std::string_view text = one_of(random, {"Round 1", "Die Brücke\tist\ngefallen", "城 \xFF\xC3", ""});
  const TextStyle style{.font = random.chance(0.7F) ? font : Font(),
                        .size = random.between(1, random.chance(0.02F) ? 600 : 40),
                        .color = random.color(),
                        .align = random_point(random, {0, 0}, {1, 1}),
                        .wrap_width = random.between(-50, 100)};
  require(text.empty() || measure_text(text, style).y > 0, "the text '{}' has no height", text);
  canvas.text(place, text, style);
}

void draw_random_shape(const Canvas& canvas, const Font& font, Random& random) {
  const glm::vec2 place = random_point(random, {-20, -20}, canvas.size() + 20.0F);
  const glm::vec2 size = random_point(random, {-40, -40}, {40, 40});
  const Color color = random.color().with_alpha(static_cast<std::uint8_t>(random.below(256)));
  const Sprite sprite{Atlas{random.below(atlas_count + 2)}, random.below(5)};
  do_one_of(random, {
                        [&] { canvas.rect(place, size, color); },
                        [&] { canvas.outline(place, size, color, 2); },
                        [&] { canvas.line(place, place + size, color, 3); },
                        [&] { canvas.circle(place, std::abs(size.x), color); },
                        [&] { canvas.sprite(place, sprite, {.angle = size.x}); },
                        [&] { draw_random_text(canvas, place, font, random); },
                    });
}

}  // namespace

Font load_hud_font() {
  const std::filesystem::path file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
  return std::filesystem::exists(file) ? load_font(file) : Font();
}

void draw_random_hud(Stage& stage, const Canvas& canvas, const Font& font, Random& random) {
  for (std::uint32_t left = random.below(8); left > 0; --left) draw_random_shape(canvas, font, random);
  std::uint32_t labels = random.below(10);
  stage.each<Unit>([&](Entity entity, const Unit& unit) {
    require(!unit.name.empty(), "a published unit has lost its name");
    if (labels == 0) return;
    --labels;
    canvas.pinned_to(entity, {0, 5, 0}).text({0, 0}, unit.name, {.font = font, .size = 9});
    for (const glm::vec2 point : unit.path) canvas.pinned_to(glm::vec3(point, 0)).circle({0, 0}, 1);
  });
}

void show_random_menus(Stage& stage, Random& random) {
  const Totals* totals = stage.frame().snapshot ? stage.frame().snapshot->resource<Totals>() : nullptr;
  if (!totals || random.chance(0.3F)) return;
  if (random.chance(0.2F)) ImGui::SetNextWindowPos({random.between(-50, 150), random.between(-50, 100)});
  if (ImGui::Begin(one_of(random, {"Options", "Scores"}))) {
    ImGui::TextUnformatted(totals->word.str().c_str());
    ImGui::ProgressBar(static_cast<float>(totals->living % 100) / 100);
    if (random.chance(0.05F)) ImGui::OpenPopup("Quit?");
    if (ImGui::BeginPopupModal("Quit?")) {
      if (ImGui::Button("No") || random.chance(0.3F)) ImGui::CloseCurrentPopup();
      ImGui::EndPopup();
    }
  }
  ImGui::End();
}

}  // namespace tw::chaos
