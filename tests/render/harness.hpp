// A viewer in a fake window, for which the test acts as both the user and the loop.
#pragma once

#include "render/fixtures.hpp"
#include "support/fakes.hpp"
#include "viewer/display.hpp"

namespace tw::test {

/// Looks up an OpenGL function in the real driver.
inline DrawContext::Function real_gl_function(const char* name) {
  static const detail::Surface::Loader loader = detail::open_offscreen({})->loader();
  return loader(name);
}

/// Draws offscreen, at whatever shape the test gives it.
class FakeSurface final : public detail::Surface {
 public:
  explicit FakeSurface(const ViewerOptions& options, Loader driver = nullptr)
      : current_shape{options.size, options.size, 1},
        real_(detail::open_offscreen(options)),
        driver_(driver ? driver : real_->loader()) {}

  detail::SurfaceShape current_shape;
  std::function<detail::SurfaceShape()> next_shape;  ///< If set, it gives a new shape for each look.
  std::function<void(detail::SurfaceListener&)> user;
  bool captured = false;
  bool fullscreen = false;
  unsigned exposed = 0;
  std::string title;
  std::optional<glm::vec2> pointer;

  detail::SurfaceShape shape() const override { return next_shape ? next_shape() : current_shape; }
  unsigned exposures() const override { return exposed; }
  Loader loader() const override { return driver_; }
  void make_current() override { real_->make_current(); }
  void release_current() noexcept override { real_->release_current(); }
  void poll(Duration /*timeout*/, detail::SurfaceListener& listener) override { user(listener); }
  void capture_cursor(bool capture) override { captured = capture; }
  std::optional<glm::vec2> cursor() const override { return pointer; }
  void set_title(const char* text) override { title = text; }
  void set_fullscreen(bool wanted) override { fullscreen = wanted; }

 private:
  std::unique_ptr<Surface> real_;
  Loader driver_;
};

class Harness {
 public:
  static inline const ViewerOptions default_options{.size = {200, 100}, .camera = ortho_camera};

  /// If `driver` is set, it replaces the loader of OpenGL's functions.
  explicit Harness(const ViewerOptions& options = default_options, detail::Surface::Loader driver = nullptr)
      : Harness(std::make_unique<FakeSurface>(test_options(options), driver), test_options(options)) {}

  FakeSurface& surface;
  detail::Display display;
  FakeTicker ticker;
  Loop loop{ticker};

  /// Polls the window, which reports the input that `user` generates.
  void act(std::function<void(detail::SurfaceListener&)> user) {
    surface.user = std::move(user);
    display.begin_run(loop);
    display.poll({});
    display.end_run();
  }

  void tap(Button button) {
    act([&](detail::SurfaceListener& window) {
      window.on_button(button, true);
      window.on_button(button, false);
    });
  }

  void move_to(glm::vec2 units) {
    act([&](detail::SurfaceListener& window) { window.on_cursor(units); });
  }

  void click(glm::vec2 units) {
    move_to(units);
    tap(MouseButton::left);
  }

  /// Draws `frame` as a loop would, calling `meanwhile` before it is shown. Returns whether it was drawn.
  bool present(const Frame& frame, const std::function<void()>& meanwhile = [] {}) {
    display.begin_run(loop);
    display.attach();
    const bool drew = display.draw(frame);
    meanwhile();
    if (drew) display.show();
    display.detach();
    display.end_run();
    return drew;
  }

  /// Empties the simulation's input, and returns the messages that were of type T.
  template <class T>
  std::vector<T> received() {
    MessageList messages;
    ticker.input().take(Duration::max(), messages);
    std::vector<T> values;
    for (std::size_t i = 0; i < messages.size(); ++i) {
      if (const std::optional<T> value = messages[i].as<T>()) values.push_back(*value);
    }
    return values;
  }

 private:
  Harness(std::unique_ptr<FakeSurface> fake, const ViewerOptions& options)
      : surface(*fake), display(options, std::move(fake)) {
    display.stage().lighting() = unlit;
  }
};

}  // namespace tw::test
