// Multiplayer, by rollback or in lockstep. Start reading at net/match.hpp.
#pragma once

#include <tickwork/net/fake_network.hpp>
#include <tickwork/net/match.hpp>
#include <tickwork/sim.hpp>
