#pragma once

#include <fmt/format.h>

#include "shared/rate_meter.hpp"
#include "viewer/stage_state.hpp"

namespace tw::detail {

/// Keeps a window's title as the app has asked for it. The main thread.
class TitleBar {
 public:
  explicit TitleBar(const ViewerOptions& options) : shows_rates_(options.rates_in_title), shown_(options.title) {}

  void begin_run() {
    meter_ = {};
    has_rates_ = false;
  }

  void update(Surface& surface, WindowRequests& requests, const LoopStatus& status) {
    has_rates_ = (shows_rates_ && meter_.update(status)) || has_rates_;
    {
      const std::scoped_lock lock(requests.title_mutex);
      wanted_ = requests.title;
    }
    const Rates& rates = meter_.rates();
    if (has_rates_)
      fmt::format_to(std::back_inserter(wanted_), " - {:.0f} ticks/s, {:.0f} frames/s", rates.ticks, rates.frames);
    if (wanted_ == shown_) return;
    shown_ = wanted_;
    surface.set_title(shown_.c_str());
  }

 private:
  bool shows_rates_;
  bool has_rates_ = false;
  RateMeter meter_;
  std::string wanted_;
  std::string shown_;
};

}  // namespace tw::detail
