#include <future>

#include "chaos/choices.hpp"
#include "chaos/matches.hpp"
#include "chaos/peer.hpp"
#include "chaos/require.hpp"
#include "support/scratch_folder.hpp"

namespace tw::chaos {

void play_live_match(std::uint64_t seed, Display& display) {
  Random random(seed);
  const test::ScratchFolder folder;
  const std::int64_t last_tick = random_int(random, 10, 60);
  Peer host(random, last_tick, folder.path());
  Peer guest(random, 0, folder.path());
  net::FakeNetwork network;
  host.match.host({.players = 2}, network.listen());
  guest.match.join({}, net::impair(network.connect(), random_conditions(random), seed));

  Loop host_loop(host.match);
  const auto play = [&](const Frame&) { (random.chance(0.5F) ? host : guest).play(random); };
  Loop guest_loop(guest.match, display.viewer(), {.style = static_cast<LoopStyle>(random.below(3)), .on_frame = play});
  std::future<RunReport> hosting = std::async(std::launch::async, &Loop::run, &host_loop);
  try {
    guest_loop.run();
  } catch (...) {
    host_loop.stop();
    hosting.get();  // If the host has failed too, its error is the cause.
    throw;
  }
  hosting.get();

  require(guest.sim.moment().tick == last_tick && guest.sim.state_hash() == host.sim.state_hash(),
          "a guest's loop ends in another state than the host's");
  require_same_notices(guest.notices.notices(), host.notices.notices(), 0, last_tick);
  display.require_same_notices(guest.match, guest.notices);
}

}  // namespace tw::chaos
