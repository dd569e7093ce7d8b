#pragma once

#include <mutex>

#include <tickwork/render.hpp>

namespace tw::chaos {

/// A viewer that uses OpenGL only while no other does. Mesa 22's software renderer looks through the pending work of
/// all its contexts, and can crash if another thread is adding to that.
class ExclusiveViewer final : public Viewer {
 public:
  using Viewer::Viewer;

  Image capture_alone(const Frame& frame) {
    const std::scoped_lock lock(mutex());
    return capture(frame);
  }

  void begin_run(Loop& loop) override {
    const std::scoped_lock lock(mutex());
    Viewer::begin_run(loop);
  }

  void attach() override {
    const std::scoped_lock lock(mutex());
    Viewer::attach();
  }

  void detach() noexcept override {
    const std::scoped_lock lock(mutex());
    Viewer::detach();
  }

  bool draw(const Frame& frame) override {
    const std::scoped_lock lock(mutex());
    return Viewer::draw(frame);
  }

  void show() override {
    const std::scoped_lock lock(mutex());
    Viewer::show();
  }

 private:
  static std::mutex& mutex() {
    static std::mutex shared;
    return shared;
  }
};

}  // namespace tw::chaos
