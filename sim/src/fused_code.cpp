#include <tickwork/sim/detail/fused_code.hpp>

#include <unwind.h>
#include <cstdint>

namespace tw::detail {

bool is_free_of_fused_arithmetic(void* function) {
  // The unwind tables know where a function ends. They take a return address, which is one past what it asks about.
  const auto inside = [function](std::uint8_t* byte) { return _Unwind_FindEnclosingFunction(byte + 1) == function; };
  const auto is_fused = [](std::uint8_t opcode) { return opcode >= 0x96 && opcode <= 0xB7 && (opcode & 0x0E) == 0x06; };
  auto* code = static_cast<std::uint8_t*>(function);
  if (!inside(code)) return false;

  // vfmaddsub and vfmsubadd are in opcode map 2, behind a VEX prefix of three bytes or an EVEX prefix of four. Every
  // byte is tried as a start, as mistaking an operand for one costs only speed.
  for (; inside(code + 4); ++code) {
    if (code[0] == 0xC4 && (code[1] & 0x1F) == 2 && is_fused(code[3])) return false;
    if (code[0] == 0x62 && (code[1] & 0x07) == 2 && is_fused(code[4])) return false;
  }
  return true;
}

}  // namespace tw::detail
