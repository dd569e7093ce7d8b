#include "chaos/display.hpp"

#include <tickwork/render/imgui.hpp>
#include <tickwork/sim.hpp>

#include "chaos/assets.hpp"
#include "chaos/choices.hpp"
#include "chaos/hud.hpp"
#include "chaos/require.hpp"

namespace tw::chaos {
namespace {

int count_objects_in(const DrawContext& context) {
  int count = 0;
  for (const char* name : {"glIsBuffer", "glIsTexture", "glIsFramebuffer", "glIsRenderbuffer", "glIsVertexArray",
                           "glIsQuery", "glIsProgram"}) {
    const auto exists = reinterpret_cast<unsigned char (*)(unsigned)>(context.find_function(name));
    for (unsigned object = 1; object < 100'000; ++object) count += exists(object);
  }
  return count;
}

}  // namespace

Display::Display(std::uint64_t seed, const std::function<void()>& on_frame)
    : random_(seed),
      font_(load_hud_font()),
      viewer_({.size = {random_int(random_, 100, 200), random_int(random_, 80, 150)},
               .offscreen = true,
               .overlay = true,
               .baseline_gl = random_.chance(0.3F),
               .on_gl_message =
                   [this](std::string_view message) {
                     if (gl_messages_++ == 0) fmt::print(stderr, "OpenGL says: {}\n", message);
                   },
               .frames_in_flight = random_int(random_, 1, 2)}) {
  set_all_assets(viewer_, random_);
  viewer_.on_frame([this, on_frame](Stage& stage) {
    on_frame();
    if (!still_) change_at_random(stage);
    shown_ = stage.frame().snapshot;
  });
  on_imgui(viewer_, [this](Stage& stage) {
    if (!still_) show_random_menus(stage, random_);
  });
  viewer_.on_notice_event([this](Stage&, const NoticeEvent& event) { notice_checksum_ += checksum_of(event); });
  viewer_.on_draw([this](Stage&, const DrawContext& context) {
    if (on_draw_) std::exchange(on_draw_, {})(context);
  });
}

void Display::change_at_random(Stage& stage) {
  if (shown_ && random_.chance(0.2F)) check_random_pick(stage, *shown_, random_);
  if (random_.chance(0.3F)) views_.change(stage, random_);
  const ViewId view = views_.random_id(random_);
  if (random_.chance(0.2F)) check_random_selection(stage, view, random_);
  if (random_.chance(0.7F))
    draw_random_hud(stage, random_.chance(0.5F) ? stage.canvas() : stage.canvas(view), font_, random_);
  if (random_.chance(0.1F)) stage.draw_line({0, 0, 0}, 50.0F * random_.direction());
}

void Display::draw(const SnapshotRef& snapshot) {
  viewer_.capture_alone({.snapshot = snapshot, .alpha = random_.unit()});
}

Image Display::capture_still(const SnapshotRef& snapshot) {
  views_.stop_following(viewer_.stage());
  viewer_.stage().show_overlay(false);
  still_ = true;
  Image image = viewer_.capture_alone({.snapshot = snapshot});
  still_ = false;
  return image;
}

void Display::check_picture(const SnapshotRef& snapshot) {
  capture_still(snapshot);  // What the last frame left behind, such as a popup, goes in this one.
  const Image cached = capture_still(snapshot);
  const SnapshotRef empty = Simulation({.threads = 1}).publish();
  for (int frame = 0; frame < 3; ++frame) capture_still(empty);
  require(cached == capture_still(snapshot), "tick {} gives two different pictures", snapshot->tick());
  require(gl_messages_ == 0, "OpenGL's debug output was not silent");
}

void Display::require_same_notices(Ticker& ticker, NoticeLog& log) {
  ticker.notices().drain_events(INT64_MAX, [this](const NoticeEvent& event) { viewer_.receive_notice_event(event); });
  capture_still(ticker.publish());
  require(std::exchange(notice_checksum_, 0) == log.take_checksum(), "the viewer and a listener heard other notices");
}

int Display::count_gl_objects(const SnapshotRef& snapshot) {
  remove_all_assets(viewer_);
  views_.close_all(viewer_.stage());
  capture_still(snapshot);
  int count = 0;
  on_draw_ = [&count](const DrawContext& context) { count = count_objects_in(context); };
  viewer_.stage().invalidate();
  capture_still(snapshot);
  require(count > 0, "no OpenGL object was found");
  set_all_assets(viewer_, random_);
  return count;
}

}  // namespace tw::chaos
