#include <deque>

#include "chaos/choices.hpp"
#include "chaos/inspection.hpp"
#include "chaos/matches.hpp"
#include "chaos/peer.hpp"
#include "chaos/reference.hpp"
#include "chaos/require.hpp"
#include "support/scratch_folder.hpp"

namespace tw::chaos {

using namespace std::chrono_literals;

namespace {

/// What a peer had as its connection ended.
struct Outcome {
  std::int64_t first_tick = 0;
  std::uint64_t hash = 0;
  Notices notices;
};

struct Guest : Peer {
  using Peer::Peer;

  bool connected = false;
  std::optional<std::int64_t> first_tick;  ///< Where it stood when it was first seen to play.
  std::uint32_t earlier_serial = 0;        ///< Of its last command before then.
  std::filesystem::path recording;         ///< Empty unless it is making one.
};

class SimulatedMatch {
 public:
  explicit SimulatedMatch(std::uint64_t seed) : random_(seed) {
    for (int left = random_int(random_, 1, 4); left > 0; --left) guests_.emplace_back(random_, 0, folder_.path());
    host_.sim.record(folder_ / "host");
    host_.match.host({.players = 0, .plays = random_.chance(0.8F)}, network_.listen());
  }

  void play(Display& display) {
    for (Duration now{}; host_.match.update(now) || std::ranges::any_of(guests_, &Guest::connected); now += 4ms) {
      require(now < 2min, "a match does not end");
      if (now < calm_from_ && host_.match.status().player && random_.chance(0.02F)) host_.play(random_);
      for (Guest& guest : guests_) update(guest, now);
      if (random_.chance(0.01F)) display.draw(guests_.front().match.publish());
    }
    host_.sim.stop_recording();
    require(host_.sim.resource<Arrivals>().out_of_order == 0, "a command was lost, doubled or overtaken");
    outcomes_.emplace(last_tick_, Outcome{0, host_.sim.state_hash(), host_.notices.notices()});
  }

  void compare_with_replay() {
    Peer player(random_, 0, folder_.path());
    player.sim.replay(folder_ / "host");
    for (const auto& [tick, outcome] : outcomes_) {
      if (tick > player.sim.moment().tick) player.sim.step(tick - player.sim.moment().tick);
      require(player.sim.state_hash() == outcome.hash, "a peer's tick {} differs from the host's recording", tick);
      require_same_notices(outcome.notices, player.notices.notices(), outcome.first_tick, INT64_MAX);
    }
  }

 private:
  void update(Guest& guest, Duration now) {
    const bool acts = now < calm_from_;
    if (!guest.connected) {
      if (acts && random_.chance(0.02F)) join(guest, now);
      return;
    }
    if (!guest.match.update(now)) {
      require_all_commands_arrived(guest);
      leave(guest);
      return;
    }
    guest.notices.drain(guest.sim.moment().time);
    if (!guest.first_tick && guest.match.status().phase == net::Phase::playing) begin_to_play(guest);
    if (acts) act(guest);
  }

  void act(Guest& guest) {
    if (guest.first_tick && guest.match.status().player && random_.chance(0.02F)) guest.play(random_);
    if (guest.first_tick && random_.chance(0.001F)) ask_random_question(guest.sim, random_);
    if (random_.chance(0.002F)) leave(guest);
  }

  void join(Guest& guest, Duration now) {
    const Duration cut = now + random_ms(random_, 0, 2000);
    const Duration mended = std::min(cut + random_ms(random_, 0, 400), calm_from_);
    const auto conditions = [cut, mended, usual = random_conditions(random_)](Duration time) {
      net::Conditions present = usual;
      present.partitioned = time >= cut && time < mended;
      return present;
    };
    const net::JoinOptions options{.spectate = random_.chance(0.2F)};
    guest.notices.clear();
    guest.match.join(options, net::impair(network_.connect(), conditions, random_.bits()));
    guest.connected = true;
  }

  void begin_to_play(Guest& guest) {
    guest.first_tick = guest.sim.moment().tick;
    guest.earlier_serial = guest.last_serial;
    if (random_.chance(0.7F)) return;
    guest.recording = folder_ / std::to_string(random_.bits());
    guest.sim.record(guest.recording);
  }

  static void require_all_commands_arrived(Guest& guest) {
    const std::optional<int> player = guest.match.status().player;
    if (!player || !guest.first_tick || guest.last_serial == guest.earlier_serial) return;
    require(guest.sim.resource<Arrivals>().last_serial.at(*player) == guest.last_serial,
            "the last command of player {} never arrived", *player);
  }

  void leave(Guest& guest) {
    guest.match.leave();
    guest.connected = false;
    const std::optional<std::int64_t> first_tick = std::exchange(guest.first_tick, {});
    if (!first_tick) return;
    outcomes_.emplace(guest.sim.moment().tick, Outcome{*first_tick, guest.sim.state_hash(), guest.notices.notices()});
    if (guest.recording.empty()) return;
    guest.sim.stop_recording();
    Peer player(random_, 0, folder_.path());
    require_replay_ends_on(player.sim, std::exchange(guest.recording, {}), guest.sim.state_hash());
  }

  Random random_;
  test::ScratchFolder folder_;
  // From then on nobody joins, leaves or gives input. Three seconds follow, for all that is on its way to arrive.
  Duration calm_from_ = random_ms(random_, 1000, 4000);
  std::int64_t last_tick_ = (calm_from_ + 3s) / tick_length(60);
  net::FakeNetwork network_;
  Peer host_{random_, last_tick_, folder_.path()};
  std::deque<Guest> guests_;
  std::multimap<std::int64_t, Outcome> outcomes_;  // By their last ticks.
};

}  // namespace

void play_simulated_match(std::uint64_t seed, Display& display) {
  SimulatedMatch match(seed);
  match.play(display);
  match.compare_with_replay();
}

}  // namespace tw::chaos
