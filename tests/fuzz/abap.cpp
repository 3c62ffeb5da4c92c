// An input is an ABAP file, which is parsed, checked and lowered as each kind of routine that its names suggest.
// libFuzzer: -dict=tests/fuzz/abap.dict build/fuzz/seeds/abap

#include "compiler/check/checker.h"
#include "tests/fuzz/sound_report.h"

namespace bwchain::fuzz {
namespace {

constexpr std::string_view stores = R"(
characteristic product: char(10) { category: char(8); price: dec(9,2) }
datastore orders { key doc: int; day: date; product; period: numc(6); quantity: int; amount: dec(11,2); note: string }
datastore lines { key doc: int; day: date; product; period: numc(6); quantity: int; amount: dec(11,2); note: string }
)";

std::string flow_for(std::string_view routine) {
  constexpr std::string_view by_rules = "transformation orders -> lines { corresponding; ";
  if (routine.contains("l_t_range"))
    return fmt::format(R"({}}}{}dtp load: orders -> lines {{ filter = abap("input.abap") }})", by_rules, '\n');
  if (routine.contains("source_package") && routine.contains("result_package"))
    return R"(transformation orders -> lines { expert routine abap("input.abap") })";
  if (routine.contains("source_package")) return fmt::format(R"({}start routine abap("input.abap") }})", by_rules);
  return fmt::format(R"({0}end routine abap("input.abap") }}
datastore notes {{ key doc: int; note: char(20) }}
transformation orders -> notes {{ doc = doc; note = routine abap("input.abap") }})",
                     by_rules);
}

}  // namespace

bool try_input(std::string_view input) {
  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  Program program;
  Diagnostics diagnostics;
  Checker checker(program, diagnostics, {});
  checker.stand_in(folder / "input.abap", std::string(input));
  checker.check_text(folder / "main.chain", folder, fmt::format("{}{}\n", stores, flow_for(lower_case(input))));
  for (const Diagnostic& diagnostic : diagnostics.all())
    require(diagnostic.id != "syntax" && diagnostic.id != "unreadable-import", "the script is sound",
            diagnostic.message);
  require_sound_report(diagnostics);
  return true;
}

}  // namespace bwchain::fuzz
