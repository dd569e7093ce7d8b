// GCC 12.2 turns alternating sums and differences of products, as in a complex multiplication or a rotation in the
// plane, into fused instructions even under -ffp-contract=off, and no flag stops it. They round once where the other
// instruction sets round twice. Only AVX-512 has them among our targets, so we look at the code that GCC made, and a
// system whose loop has one runs its AVX2 loop in its place.
#pragma once

namespace tw::detail {

/// Whether the x86-64 function at this address is known to have no such instruction.
bool is_free_of_fused_arithmetic(void* function);

}  // namespace tw::detail
