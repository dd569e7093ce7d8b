#include "chaos/solo_game.hpp"

#include <future>
#include <thread>

#include "chaos/assets.hpp"
#include "chaos/choices.hpp"
#include "chaos/inspection.hpp"
#include "chaos/require.hpp"

namespace tw::chaos {
namespace {

constexpr std::string_view injected_fault = "an injected fault";

/// Calls `step` over and over on a thread of its own, until it returns false or `stop` is set. Then stops the loop.
std::future<void> repeat_beside(Loop& loop, const std::atomic<bool>& stop, const std::function<bool()>& step) {
  return std::async(std::launch::async, [&loop, &stop, step] {
    try {
      for (bool more = true; more && !stop;) more = step();
    } catch (...) {
      loop.stop();
      throw;
    }
    loop.stop();
  });
}

}  // namespace

SoloGame::SoloGame(std::uint64_t seed) : random_(seed), game_(seed, bindings_, [this] { throw_if(Fault::system); }) {}

void SoloGame::open_display() {
  display_ = std::make_unique<Display>(random_.bits(), [this] { throw_if(Fault::frame); });
  display_->viewer().add_actions(bindings_);
}

void SoloGame::run_episode(int actions) {
  if (random_.chance(0.5F)) game_.start_recording();
  run_loop(actions);
  fault_ = Fault::none;
  game_.recover();
  game_.stop_recording();
  game_.save(0);
  game_.reference().verify_snapshot(*game_.sim().publish());
  display_->check_picture(game_.sim().publish());
  display_->require_same_notices(game_.sim(), game_.notices());

  // A load starts history afresh, which keeps the reference's reruns short.
  game_.load(0);
  game_.step_after_load();
  check_rebinding();
}

void SoloGame::run_loop(int actions) {
  Loop loop(game_.sim(), display_->viewer(), {.style = static_cast<LoopStyle>(random_.below(3))});
  std::atomic<bool> over = false;
  std::future<void> listening = repeat_beside(loop, over, [&] {
    game_.notices().drain(loop.playhead().time);
    std::this_thread::sleep_for(std::chrono::milliseconds(4));
    return true;
  });
  std::future<void> acting = repeat_beside(loop, over, [&] {
    const auto work = [this, random = Random(random_.bits())]() mutable { work_between_ticks(random); };
    const float choice = random_.unit();
    if (choice < 0.4F) steer(loop);
    if (choice > 0.3F && choice < 0.7F) give_input();
    if (choice > 0.7F) loop.between_ticks(work);
    if (random_.chance(0.1F)) change_random_asset(display_->viewer(), random_);
    std::this_thread::sleep_for(random_ms(random_, 0, 40));
    return --actions > 0;
  });

  std::exception_ptr failure;
  try {
    loop.run();
  } catch (const std::exception& error) {
    if (!std::string_view(error.what()).ends_with(injected_fault)) failure = std::current_exception();
  }
  over = true;
  acting.get();
  listening.get();
  if (failure) std::rethrow_exception(failure);
}

void SoloGame::steer(Loop& loop) {
  const auto stall = [&] { return Load{{}, random_ms(random_, 0, random_.chance(0.3F) ? 300 : 0)}; };
  const TickRange reach = loop.status().reach;
  do_one_of(random_,
            {
                [&] { loop.set_paused(random_.chance(0.3F)); },
                [&] { loop.set_time_scale(random_.between(-4, 8)); },
                [&] { loop.seek(random_int(random_, reach.oldest - 5, reach.newest + 5)); },
                [&] { loop.step(random_int(random_, -9, 9)); },
                [&] { loop.set_threads(random_int(random_, 1, 8)); },
                [&] { loop.set_tick_rate(random_int(random_, 5, 240)); },
                [&] { loop.set_style(static_cast<LoopStyle>(random_.below(3))); },
                [&] { loop.set_blend(static_cast<Blend>(random_.below(3))); },
                [&] { loop.set_tick_load(stall()); },
                [&] { loop.set_frame_load(stall()); },
                [&] { fault_ = random_.chance(0.7F) ? Fault::none : one_of(random_, {Fault::system, Fault::frame}); },
            });
}

void SoloGame::give_input() {
  if (random_.chance(0.3F)) rebind_at_random(random_, bindings_);
  if (random_.chance(0.3F)) game_.sim().post(random_order(random_, true));
  post_random_control(random_, game_.sim().input());
}

void SoloGame::work_between_ticks(Random& random) {
  Simulation& sim = game_.sim();
  const std::uint32_t slot = random.below(CheckedSimulation::slot_count);
  between_ticks_ = true;
  game_.recover();  // Work that is waiting is still done after a system has thrown.
  do_one_of(random, {
                        [&] { game_.correct_input(random); },
                        [&] { game_.save(slot); },
                        [&] { game_.verify(), game_.load(slot); },
                        [&] { random.chance(0.5F) ? game_.start_recording() : game_.stop_recording(); },
                        [&] { ask_random_question(sim, random); },
                        [&] { edit_random_field(sim, random); },
                        [&] { breakpoint_ = random.chance(0.3F) ? set_random_breakpoint(sim, random) : nullptr; },
                    });
  between_ticks_ = false;
}

void SoloGame::check_rebinding() {
  Simulation& sim = game_.sim();
  const Key key = one_of(random_, {Key::j, Key::k});  // No other input presses these.
  bindings_.bind(jump, {key});
  for (const bool down : {true, false}) {
    sim.post(ButtonEvent{key, down});
    sim.step();
    require(sim.resource<Actions>().held(jump) == down, "an action does not follow the key that it was bound to");
  }
}

void SoloGame::throw_if(Fault fault) {
  if (!between_ticks_ && fault_.compare_exchange_strong(fault, Fault::none)) throw Error(std::string(injected_fault));
}

}  // namespace tw::chaos
