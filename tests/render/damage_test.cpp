// Drawing only what changed: that it gives the same pixels as drawing everything, and that it does draw less.
#include <cstring>

#include "render/harness.hpp"
#include "render/random_scene.hpp"

namespace tw::test {
namespace {

using detail::Damage;
using detail::Rect;

TEST(Damage, CoversAllThatWasAddedAndNoPixelTwice) {
  const Rect picture{{5, 9}, {150, 100}};
  std::mt19937 random(1);
  const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
  const auto any_rect = [&] { return Rect{{below(180) - 20, below(130) - 20}, {below(50), below(40)}}; };
  Damage damage;
  for (int round = 0; round < 200; ++round) {
    damage.reset(picture);
    std::vector<Rect> added(1 + round % 12);
    for (Rect& rect : added) damage.add(rect = any_rect());
    damage.merge();

    const std::span<const Rect> regions = damage.regions();
    for (std::size_t i = 0; i < regions.size(); ++i) {
      ASSERT_EQ(overlap(regions[i], picture), regions[i]);
      for (std::size_t j = 0; j < i; ++j) ASSERT_TRUE(overlap(regions[i], regions[j]).empty());
    }
    for (const Rect rect : added) {
      std::int64_t covered = 0;
      damage.for_each_part(rect, [&](Rect part) { covered += part.area(); });
      ASSERT_EQ(covered, overlap(rect, picture).area());
    }
  }
}

TEST(Damage, MergesOnlyWhereOneRegionIsCheaperThanTwo) {
  const auto regions_of = [](Rect first, Rect second) {
    Damage damage;
    damage.reset({{0, 0}, {500, 500}});
    damage.add(first);
    damage.add(second);
    damage.merge();
    return damage.regions().size();
  };
  EXPECT_EQ(regions_of({{20, 20}, {10, 10}}, {{34, 20}, {10, 10}}), 1);
  EXPECT_EQ(regions_of({{10, 10}, {200, 150}}, {{14, 10}, {200, 150}}), 1);
  EXPECT_EQ(regions_of({{0, 0}, {4, 30}}, {{60, 0}, {4, 30}}), 2);
  EXPECT_EQ(regions_of({{20, 20}, {10, 10}}, {{400, 400}, {10, 10}}), 2);
}

/// Two viewers that are shown the same frames. One tracks damage, and the other redraws everything.
class ViewerPair {
 public:
  ViewerPair(RandomScene& scene, glm::ivec2 size)
      : partial_(in_2d(size)), full_({.size = size, .redraw = Redraw::full}) {
    for (const bool smooth : {false, true}) {
      const Image atlas = scene.atlas();
      for (Harness* harness : {&partial_, &full_}) harness->display.atlases().set({}, atlas, {{8, 8}, smooth});
    }
    view = partial_.display.stage().main_view();
    for (Harness* harness : {&partial_, &full_}) {
      harness->display.callbacks().frame.emplace_back(
          [this, opened = ViewId::main](Stage& stage) mutable { apply_settings(stage, opened); });
    }
  }

  View view;
  std::optional<View> inset;
  Entity marked;
  std::array<glm::vec3, 2> line{};
  int partly_drawn = 0;  ///< How many frames drew some of the picture and not all.

  void reshape(glm::ivec2 pixels, float scale) {
    partial_.surface.current_shape = full_.surface.current_shape = {pixels, pixels, scale};
  }

  testing::AssertionResult agree_on(const Frame& frame) {
    partial_.present(frame);
    const double fraction = partial_.display.redrawn().mean();
    partly_drawn += fraction > 0 && fraction < 1 ? 1 : 0;
    const Image got = partial_.display.capture(frame);  // Nothing has changed, so this only reads.
    const Image wanted = full_.display.capture(frame);
    if (std::memcmp(got.pixels.data(), wanted.pixels.data(), std::span(wanted.pixels).size_bytes()) == 0) {
      return testing::AssertionSuccess();
    }
    const auto [ours, theirs] = std::ranges::mismatch(got.pixels, wanted.pixels);
    const std::ptrdiff_t at = ours - got.pixels.begin();
    return testing::AssertionFailure() << *ours << " for " << *theirs << " at " << at % got.width << ", "
                                       << at / got.width;
  }

 private:
  void apply_settings(Stage& stage, ViewId& opened) const {
    stage.main_view() = view;
    stage.mark(marked);
    stage.draw_line(line[0], line[1], {255, 255, 0, 200});
    if (inset) {
      if (opened == ViewId::main) opened = stage.open_view({});
      *stage.view(opened) = *inset;
    } else {
      stage.close_view(std::exchange(opened, ViewId::main));
    }
  }

  Harness partial_;
  Harness full_;
};

/// Now and then, does what a user or an app might to the display.
void perturb_display(RandomScene& scene, ViewerPair& viewers) {
  auto& camera = std::get<Camera2D>(viewers.view.eye);
  if (scene.one_in(25)) camera.center = (scene.place() + glm::vec3(160, 120, 0)) / 3.0F;
  if (scene.one_in(40)) camera.zoom = scene.between(0.6F, 1.7F);
  if (scene.one_in(90)) viewers.view.background = scene.color();
  if (scene.one_in(90)) viewers.view.viewport.min_offset.x = scene.one_in(2) ? 0 : 9;
  if (scene.one_in(70)) viewers.reshape({150 + scene.below(20), 110 + scene.below(20)}, scene.between(1, 2));
  if (scene.one_in(30)) viewers.marked = scene.one_in(2) ? scene.any() : Entity{};
  if (scene.one_in(30)) viewers.line = {scene.place(), scene.place()};
  if (scene.one_in(50)) viewers.inset.reset();
  if (scene.one_in(30)) {
    viewers.inset = {.eye = Camera2D{scene.place(), 1.5F}, .viewport = Viewport::inset({30, 25}), .border = white};
  }
}

TEST(Redraw, EqualsAFullOneInEveryFrameOfRandomScenes) {
  constexpr glm::ivec2 size{160, 120};
  constexpr int seeds = 5;
  constexpr int frames = 120;
  RandomScene art(0, size);
  ViewerPair viewers(art, size);
  for (int seed = 1; seed <= seeds; ++seed) {
    RandomScene scene(seed, size);
    std::vector<Frame> ticks{scene.tick()};
    std::size_t shown = 0;
    for (int number = 0; number < frames; ++number) {
      if (scene.one_in(20)) shown = scene.below(ticks.size());     // A seek.
      if (scene.one_in(8) && shown > 1) shown -= 2;                // Running backwards.
      shown += scene.one_in(9) ? scene.below(5) : std::size_t{1};  // The same tick again, or some skipped.
      while (ticks.size() <= shown) ticks.push_back(scene.tick());
      Frame frame = ticks[shown];
      frame.alpha = std::clamp(scene.between(-0.2F, 1.2F), 0.0F, 1.0F);
      perturb_display(scene, viewers);
      ASSERT_TRUE(viewers.agree_on(frame)) << "seed " << seed << ", frame " << number;
    }
  }
  EXPECT_GT(viewers.partly_drawn, seeds * frames / 3);
}

TEST(Redraw, EqualsAFullOneForAThousandFramesAtAFractionalScaleWithDespawns) {
  RandomScene scene(99, {104, 80});
  ViewerPair viewers(scene, {130, 100});
  viewers.reshape({130, 100}, 1.25F);
  viewers.view.eye = Camera2D{{52, 40}, 1.25F};
  for (int number = 0; number < 1000; ++number) {
    Frame frame = scene.tick();
    frame.alpha = 0.4F;
    ASSERT_TRUE(viewers.agree_on(frame)) << "frame " << number;
  }
  EXPECT_GT(viewers.partly_drawn, 400);
}

/// Ground with a mask, a still wall and a post, and a ball over them.
Frame field_with(Script& script, float ball_x, const Mask& mask = {}) {
  script.add(1, Position{40, 60, 0}, Rectangle{{64, 64}}, green, mask, Layer{.order = -1, .still = true});
  script.add(2, Position{300, 100, 0}, Rectangle{{200, 200}}, blue, Layer{.order = -1, .still = true});
  return script.add(3, Position{150, 20, 0}, Circle{5}).add(4, Position{ball_x, 100, 0}, Circle{5}, red).tick();
}

TEST(Redraw, DrawsOnlyTheObjectsInTheDamageAndKeepsStillLayers) {
  Harness harness(in_2d({400, 200}));
  Script script;
  const auto pixels_drawn_for = [&](const Frame& frame) {
    harness.present(frame);
    return std::lround(harness.display.redrawn().mean() * 400 * 200);
  };
  EXPECT_EQ(pixels_drawn_for(field_with(script, 300)), 400 * 200);
  EXPECT_EQ(harness.display.objects_drawn(), 4);
  EXPECT_EQ(pixels_drawn_for(field_with(script, 304)), 14 * 10);
  EXPECT_EQ(harness.display.objects_drawn(), 1);

  Mask cratered;
  cratered.cut({32, 32}, 9);
  const Frame before = field_with(script, 304);
  EXPECT_EQ(pixels_drawn_for(field_with(script, 304, cratered)), 64 * 64);
  EXPECT_EQ(harness.display.objects_drawn(), 1);
  EXPECT_EQ(pixels_drawn_for(before), 64 * 64);
  EXPECT_EQ(harness.display.capture(before).at(40, 60), green) << "going back fills the crater in";

  std::get<Camera2D>(harness.display.stage().main_view().eye).center.x += 1;
  EXPECT_EQ(pixels_drawn_for(before), 400 * 200);
}

TEST(Redraw, DrawsEverythingOnlyWhilePastTheBreakEvenPoint) {
  Harness harness(in_2d());
  Script script;
  const auto fraction_for = [&](int slab_x, int dot_x) {
    script.add(1, Position(glm::vec3(slab_x, 50, 0)), Rectangle{{170, 90}});
    harness.present(script.add(2, Position(glm::vec3(dot_x, 50, 0)), Circle{2}).tick());
    return harness.display.redrawn().mean();
  };
  for (int x = 90; x <= 100; ++x) EXPECT_EQ(fraction_for(x, 0), 1);
  EXPECT_EQ(fraction_for(100, 0), 0);
  for (int x = 1; x < 8; ++x) fraction_for(100, x);
  EXPECT_THAT(fraction_for(100, 8), testing::AllOf(testing::Gt(0), testing::Lt(0.01)));
}

TEST(Redraw, DrawsNothingWhileNothingChangesYetStillCallsBack) {
  for (const bool is_2d : {true, false}) {
    Harness harness(is_2d ? in_2d() : ViewerOptions{.size = {200, 100}, .camera = ortho_camera});
    int presses = 0;
    harness.display.callbacks().frame.emplace_back([&](Stage& stage) { presses += stage.pressed(Key::space) ? 1 : 0; });
    Script script;
    const auto ball_at = [&](float x, float alpha) {
      return script.add(1, Position{x, 0, 0}, Sphere{5}, Circle{5}).tick(alpha);
    };
    EXPECT_TRUE(harness.present(ball_at(10, 1)));
    Frame paused = ball_at(20, 0.4F);
    EXPECT_TRUE(harness.present(paused));
    harness.tap(Key::space);
    EXPECT_FALSE(harness.present(paused));
    EXPECT_EQ(presses, 1);
    paused.alpha = 0.5F;
    EXPECT_TRUE(harness.present(paused));
    EXPECT_TRUE(harness.present(ball_at(20, 0.1F)));
    EXPECT_FALSE(harness.present(ball_at(20, 0.7F))) << "ticks go on, and nothing moves";

    harness.tap(Key::f2);
    harness.present(ball_at(20, 1));  // A window is measured before it is shown.
    EXPECT_TRUE(harness.present(ball_at(20, 1)));
  }
}

TEST(Redraw, InFullDrawsEveryLayerOfEveryFrame) {
  ViewerOptions options = in_2d({400, 200});
  options.redraw = Redraw::full;
  Harness harness(options);
  Script script;
  const Frame frame = field_with(script, 300);
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(harness.present(frame));
  EXPECT_EQ(harness.display.objects_drawn(), 4);
  EXPECT_EQ(harness.display.redrawn().mean(), 1);
}

TEST(Redraw, CallsCustomDrawingForTheRegionThatItInvalidates) {
  Harness harness(in_2d({400, 200}));
  Script script;
  const Frame frame = field_with(script, 300);
  harness.present(frame);
  harness.display.callbacks().draw.emplace_back([](Stage&, const DrawContext& context) {
    reinterpret_cast<PFNGLCLEARCOLORPROC>(context.find_function("glClearColor"))(1, 1, 0, 1);
    reinterpret_cast<PFNGLCLEARPROC>(context.find_function("glClear"))(GL_COLOR_BUFFER_BIT);
  });
  EXPECT_FALSE(harness.present(frame));
  harness.display.stage().invalidate({100, 150}, {20, 10});
  const Blob blob = find_blob(harness.display.capture(frame), {255, 255, 0}, 0);
  EXPECT_EQ(blob.low, glm::ivec2(100, 150));
  EXPECT_EQ(blob.area, 200);
}

TEST(Redraw, LeavesNoTraceOfTheOutlinesOrOfTheOverlay) {
  Harness harness(in_2d({400, 200}));
  Script script;
  const Frame first = field_with(script, 300);
  const Image clean = harness.display.capture(first);
  harness.tap(Key::f3);
  const Blob outline = find_blob(harness.display.capture(field_with(script, 304)), {255, 0, 255}, 0);
  EXPECT_EQ(outline.low, glm::ivec2(295, 95));
  EXPECT_EQ(outline.size(), glm::ivec2(14, 10));

  for (const Key key : {Key::f3, Key::f2}) harness.tap(key);
  EXPECT_NE(harness.display.capture(first), clean);
  harness.tap(Key::f2);
  EXPECT_EQ(harness.display.capture(first), clean);
}

}  // namespace
}  // namespace tw::test
