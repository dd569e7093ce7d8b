// The sound example's mixer, in a real loop on virtual time, judged by the samples that OpenAL's loopback device gives.
#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <gmock/gmock.h>

#include <map>
#include <numbers>

#include <tickwork/sim.hpp>

#include "common/blind_presenter.hpp"
#include "sound/mixer.hpp"
#include "support/fake_clock.hpp"

namespace tw::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

constexpr int rate = sound::Mixer::sample_rate;

class LoopbackDevice {
 public:
  LoopbackDevice() { alcMakeContextCurrent(context_.get()); }

  /// Appends pairs of samples, up to `seconds` in all.
  void render(double seconds, std::vector<glm::vec2>& tape) const {
    const std::size_t done = tape.size();
    tape.resize(std::max(done, static_cast<std::size_t>(seconds * rate)));
    if (tape.size() > done) alcRenderSamplesSOFT(device_.get(), &tape[done], static_cast<ALCsizei>(tape.size() - done));
  }

 private:
  static constexpr std::array<ALCint, 7> format{ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                                                ALC_FLOAT_SOFT,           ALC_FREQUENCY,   rate};

  std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{alcLoopbackOpenDeviceSOFT(nullptr), alcCloseDevice};
  std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{alcCreateContext(device_.get(), format.data()),
                                                                     alcDestroyContext};
};

/// A stretch of the tape that is not silent. Times are in milliseconds.
struct Burst {
  double start = 0;
  double length = 0;
  double hertz = 0;
  glm::vec2 peak{0, 0};
};

std::ostream& operator<<(std::ostream& out, const Burst& burst) {
  return out << burst.length << " ms of " << burst.hertz << " Hz at " << burst.start;
}

auto is_burst(double start, double length, double hertz = 500) {
  return testing::FieldsAre(testing::DoubleNear(start, 16), testing::DoubleNear(length, 8),
                            testing::DoubleNear(hertz, hertz / 10), testing::_);
}

std::vector<Burst> bursts_in(const std::vector<glm::vec2>& tape) {
  constexpr double longest_gap = 4;
  std::vector<Burst> bursts;
  float last = 0;
  for (std::size_t i = 0; i < tape.size(); ++i) {
    const float sum = tape[i].x + tape[i].y;
    const double time = 1000.0 * static_cast<double>(i) / rate;
    if (std::abs(sum) < 0.005F) continue;
    if (bursts.empty() || time > bursts.back().start + bursts.back().length + longest_gap) bursts.push_back({time});
    Burst& burst = bursts.back();
    burst.length = time - burst.start;
    burst.hertz += std::exchange(last, sum) < 0 && sum > 0 ? 1 : 0;
    burst.peak = glm::max(burst.peak, glm::abs(tape[i]));
  }
  for (Burst& burst : bursts) burst.hertz *= 1000 / burst.length;
  return bursts;
}

/// A game of 100 ticks a second that plays a beep of 500 Hz and 200 ms for each `Play` in its input. The picture, and
/// so the sound, is some 15 ms behind its ticks.
class Sound : public testing::Test {
 protected:
  Sound() {
    std::vector<std::int16_t> beep(rate / 5);
    for (std::size_t i = 0; i < beep.size(); ++i)
      beep[i] = static_cast<std::int16_t>(8000 * std::sin(2 * std::numbers::pi * 500 * static_cast<double>(i) / rate));
    mixer_.add_sample(beep);
    sim_.add_system("beep", [](Events<sound::Play> plays, Commands commands) {
      for (const sound::Play& play : plays) commands.notify(play);
    });
  }

  using Step = std::function<void(Loop&)>;

  static Step beep(float x = 0) {
    return [x](Loop& loop) { loop.input().post(sound::Play{{1, 1}, 0, {x, 0, 0}}); };
  }

  /// Gives ticks other input, as a peer does: a beep at that x, or none.
  Step roll_back(const std::map<std::int64_t, std::optional<float>>& ticks) {
    return [this, ticks](Loop& loop) {
      loop.between_ticks([this, ticks] {
        const std::int64_t present = sim_.moment().tick;
        for (const auto& [tick, x] : ticks) {
          MessageList input;
          if (x) input.push_back(Message::of(sound::Play{{1, 1}, 0, {*x, 0, 0}}));
          sim_.correct_input(tick, input);
        }
        sim_.seek(present);
      });
    };
  }

  /// Runs for a second, taking each step at its millisecond. One at 95 falls in tick 10.
  std::vector<Burst> listen(std::map<int, Step> script) {
    FakeClock clock(1);
    app::BlindPresenter presenter;
    std::vector<glm::vec2> tape;
    Loop* loop = nullptr;
    const auto each_millisecond = [&](const Frame& frame) {
      device_.render(to_seconds(frame.target), tape);
      mixer_.update(loop->playhead());
      if (const auto step = script.extract(static_cast<int>(frame.target / 1ms))) step.mapped()(*loop);
    };
    Loop running(sim_, presenter,
                 {.style = LoopStyle::single,
                  .frame_rate = 1000,
                  .duration = 1s,
                  .on_frame = each_millisecond,
                  .clock = &clock});
    loop = &running;
    running.run();
    EXPECT_TRUE(script.empty());
    return bursts_in(tape);
  }

 private:
  LoopbackDevice device_;
  Simulation sim_{{.tick_rate = 100, .threads = 1, .history = true}};
  sound::Mixer mixer_{sim_};
};

TEST_F(Sound, ComesAtItsTimeAndFromItsSide) {
  const std::vector<Burst> heard = listen({{95, beep(-1)}, {395, beep(1)}, {695, beep(4)}});
  ASSERT_THAT(heard, ElementsAre(is_burst(115, 200), is_burst(415, 200), is_burst(715, 200)));
  EXPECT_GT(heard[0].peak.x, 3 * heard[0].peak.y);
  EXPECT_GT(heard[1].peak.y, 3 * heard[1].peak.x);
  EXPECT_NEAR(heard[1].peak.y / heard[2].peak.y, 4, 0.4);
}

TEST_F(Sound, StopsWhileTheGameIsPausedAndGoesOnFromThere) {
  const auto pause = [](bool paused) { return [paused](Loop& loop) { loop.set_paused(paused); }; };
  const std::vector<Burst> heard = listen({{95, beep()}, {200, pause(true)}, {600, pause(false)}});
  ASSERT_THAT(heard, ElementsAre(is_burst(120, 80), is_burst(600, 120)));
  EXPECT_NEAR(heard[0].length + heard[1].length, 200, 3);
}

TEST_F(Sound, FollowsTheTimeScale) {
  const auto scale = [](double to) { return [to](Loop& loop) { loop.set_time_scale(to); }; };
  EXPECT_THAT(listen({{1, scale(2)}, {95, beep()}, {300, scale(0.5)}, {395, beep()}}),
              ElementsAre(is_burst(105, 100, 1000), is_burst(440, 400, 250)));
}

TEST_F(Sound, IsNotDoubledByARollbackThatKeepsItOrMovesIt) {
  const std::vector<Burst> heard = listen({{95, beep()},
                                           {150, roll_back({{5, {}}, {10, 0}})},
                                           {395, beep()},
                                           {450, roll_back({{40, 0.01F}})},
                                           {480, roll_back({{40, {}}, {42, 0.02F}})},
                                           {700, roll_back({{42, {}}, {43, 0}})}});
  ASSERT_THAT(heard, ElementsAre(is_burst(115, 200), is_burst(415, 200)));
}

TEST_F(Sound, IsNotLostWhenARollbackAddsItLate) {
  EXPECT_THAT(listen({{400, roll_back({{10, 0}})}}), ElementsAre(is_burst(400, 200)));
}

TEST_F(Sound, FadesOrIsNeverHeardWhenARollbackTakesItBack) {
  EXPECT_THAT(listen({{95, beep()}, {170, roll_back({{10, {}}})}, {495, beep()}, {502, roll_back({{50, {}}})}}),
              ElementsAre(is_burst(120, 80)));
}

TEST_F(Sound, StopsAtASeekAndIsNotPlayedOnTheWay) {
  const auto seek = [](std::int64_t tick) { return [tick](Loop& loop) { loop.seek(tick); }; };
  EXPECT_THAT(listen({{95, beep()}, {200, seek(15)}}), ElementsAre(is_burst(120, 80)));
}

}  // namespace
}  // namespace tw::test
