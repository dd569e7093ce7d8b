#include "peer/desync_report.hpp"

#include <fmt/format.h>
#include <fstream>

#include <tickwork/runtime/detail/text.hpp>

namespace tw::net::detail {
namespace {

/// Returns the rest of a sentence about the state. A failure must not hide the desync.
std::string save_state(const std::filesystem::path& file, const Bytes& state) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  std::ofstream out(file, std::ios::binary);
  out.write(reinterpret_cast<const char*>(state.data()), std::ssize(state));
  out.close();
  if (out) return fmt::format("is in '{}'", tw::detail::path_text(file));
  return fmt::format("cannot be written to '{}' ({})", tw::detail::path_text(file),
                     std::generic_category().message(errno));
}

}  // namespace

MatchError DesyncReport::conclude(const std::filesystem::path& folder, const std::string& who) const {
  const auto file = [&](std::string_view side) {
    return folder / fmt::format("desync-{}-{}{}.tw", mismatch.tick, who, side);
  };
  const std::string parts =
      answer && !answer->parts.empty() ? " in " + answer->difference_from(mismatch.own.hashes) : "";
  const std::string own = save_state(file(""), mismatch.own.state.pack().get());
  const std::string hosts = host_state ? save_state(file("-host"), *host_state) : "could not be had";
  return {
      Cause::desync,
      fmt::format("desync: tick {} differs from the host's{}, and tick {} was the last known to agree; this state {}, "
                  "and the host's {}",
                  mismatch.tick, parts, last_good, own, hosts)};
}

}  // namespace tw::net::detail
