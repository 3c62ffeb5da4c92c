// An input is a script, which is parsed and checked.
// libFuzzer: -dict=tests/fuzz/script.dict examples tests/refused tests/scripts

#include "compiler/check/checker.h"
#include "tests/fuzz/checked_script.h"
#include "tests/fuzz/sound_report.h"

namespace bwchain::fuzz {

bool try_input(std::string_view input) {
  Program program;
  Diagnostics diagnostics;
  if (!check_confined(input, program, diagnostics)) return false;
  require_sound_report(diagnostics);
  return true;
}

}  // namespace bwchain::fuzz
