// An input is a script. If the checker accepts it, all its kernels are compiled, and none is run.
// libFuzzer: -dict=tests/fuzz/script.dict examples tests/refused tests/scripts

#include "compiler/check/checker.h"
#include "compiler/codegen/jit.h"
#include "tests/fuzz/checked_script.h"

namespace bwchain::fuzz {

bool try_input(std::string_view input) {
  Program program;
  Diagnostics diagnostics;
  if (!check_confined(input, program, diagnostics) || diagnostics.has_errors()) return false;
  Jit jit;
  for (const ir::Function& function : program.functions) {
    if (function.parameter_count == 0 && !function.constant) jit.kernel(function, Jit::Effort::quick);
  }
  return true;
}

}  // namespace bwchain::fuzz
