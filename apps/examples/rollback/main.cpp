// Rollback netcode. Two peers tick without waiting, each guessing that the other still steers as last heard. When the
// truth arrives over a slow and lossy link, a peer corrects its past and runs up to the present again.

#include <iostream>
#include <map>
#include <tickwork/sim.hpp>

/// The input of one tick.
struct Controls {
  std::array<float, 2> turn{};
  bool operator==(const Controls&) const = default;
};

struct Ship {
  std::size_t player;
  float heading = 0;
};

/// Each packet repeats all that was not acknowledged, so a lost one needs no resending.
struct Packet {
  std::size_t heard;  // How many of the receiver's turns the sender has.
  std::size_t first;
  std::vector<float> turns;
};

class Peer {
 public:
  explicit Peer(std::size_t player) : player_(player) {
    for (const std::size_t owner : {0, 1}) sim_.spawn(tw::Position{}, Ship{owner});
    sim_.add_system("fly", [](const tw::Tick& tick, tw::Events<Controls> controls, Ship& ship, tw::Position& position) {
      ship.heading += controls.back().turn[ship.player] * tick.dt;
      const auto [sin, cos] = tw::sincos(ship.heading);
      position += glm::vec3(sin, 0, cos) * tick.dt;
    });
  }

  void tick(float turn) {
    mine_.push_back(turn);
    sim_.post(controls_at(mine_.size() - 1));
    sim_.step();
  }

  Packet send() const {
    return {theirs_.size(), acknowledged_, {mine_.begin() + static_cast<std::ptrdiff_t>(acknowledged_), mine_.end()}};
  }

  void receive(const Packet& packet) {
    acknowledged_ = std::max(acknowledged_, packet.heard);
    const std::size_t known = theirs_.size();
    for (std::size_t i = known - packet.first; i < packet.turns.size(); ++i) theirs_.push_back(packet.turns[i]);

    const std::int64_t present = sim_.moment().tick;
    for (auto tick = static_cast<std::int64_t>(known) + 1; tick <= present; ++tick) {
      const Controls controls = controls_at(tick - 1);
      if (sim_.input_of(tick)[0].as<Controls>() == controls) continue;
      tw::MessageList input;
      input.push_back(tw::Message::of(controls));
      sim_.correct_input(tick, input);
    }
    rollbacks_ += sim_.moment().tick < present ? 1 : 0;
    sim_.seek(present);
  }

  bool has_heard_all() const { return theirs_.size() == mine_.size(); }
  int rollbacks() const { return rollbacks_; }
  std::uint64_t hash() { return sim_.state_hash(); }

 private:
  Controls controls_at(std::size_t index) const {
    Controls controls;
    controls.turn[player_] = mine_[index];
    if (!theirs_.empty()) controls.turn[1 - player_] = theirs_[std::min(index, theirs_.size() - 1)];
    return controls;
  }

  std::size_t player_;
  tw::Simulation sim_{{.history = true}};
  std::vector<float> mine_;
  std::vector<float> theirs_;
  std::size_t acknowledged_ = 0;
  int rollbacks_ = 0;
};

int main() {
  constexpr std::uint32_t ticks = 600;
  std::array peers{Peer(0), Peer(1)};
  std::array<float, 2> turns{};
  std::multimap<std::uint32_t, std::pair<Peer*, Packet>> link;  // By the tick of arrival.
  tw::Random random;

  for (std::uint32_t now = 0; now < ticks || !peers[0].has_heard_all() || !peers[1].has_heard_all(); ++now) {
    for (const std::size_t player : {0, 1}) {
      if (random.chance(0.1F)) turns[player] = random.between(-3, 3);
      if (now < ticks) peers[player].tick(turns[player]);
      // A fifth of the packets are lost, and the rest take 3 to 9 ticks, and so overtake each other.
      if (!random.chance(0.2F)) link.insert({now + 3 + random.below(7), {&peers[1 - player], peers[player].send()}});
    }
    while (const auto arrival = link.extract(now)) arrival.mapped().first->receive(arrival.mapped().second);
  }

  const bool agree = peers[0].hash() == peers[1].hash();
  std::cout << peers[0].rollbacks() + peers[1].rollbacks() << " rollbacks, and the peers "
            << (agree ? "agree" : "differ") << '\n';
  return agree ? 0 : 1;
}
