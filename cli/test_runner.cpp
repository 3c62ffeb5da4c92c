#include "cli/test_runner.h"

#include <algorithm>

#include "compiler/source/excerpt.h"
#include "runtime/process/trial.h"

namespace bwchain::cli {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> scripts_in(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> scripts;
  for (auto entry = fs::recursive_directory_iterator(path); entry != fs::recursive_directory_iterator(); ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->path().extension() == ".chain") {
      scripts.push_back(entry->path().lexically_normal());
    }
  }
  std::ranges::sort(scripts);
  return scripts;
}

/// The log of a test is shown only if it fails, or on request.
bool passes(Session& session, const Test& test, const Command& command, Console& console) {
  std::string failure;
  console.keep_output();
  try {
    Trial trial;
    session.run_test(test, console, trial);
  } catch (const ProcessError& error) {
    failure = error.what();
  }
  const std::string log = console.take_kept();
  if (!failure.empty() || command.verbosity != Verbosity::quiet) {
    fmt::print("{} {}: {}\n", failure.empty() ? "ok  " : "FAIL", printable(test.span.place()), printable(test.name));
  }
  if (!failure.empty() || command.verbosity == Verbosity::verbose)
    fmt::print("{}", printable_lines(log + failure, "       "));
  return failure.empty();
}

}  // namespace

ExitStatus run_tests(const Command& command, Console& console) {
  std::size_t passed = 0;
  std::size_t failures = 0;
  bool has_wrong_script = false;
  for (const fs::path& path : command.paths.empty() ? std::vector<fs::path>{"."} : command.paths) {
    for (const fs::path& script : scripts_in(path)) {
      try {
        Session session(script, command.session);
        for (const Test& test : session.program().tests) {
          if (test.name.contains(command.filter)) ++(passes(session, test, command, console) ? passed : failures);
        }
      } catch (const ScriptError& mistakes) {
        console.error(mistakes);
        has_wrong_script = true;
      }
    }
  }
  fmt::print("{} passed, {} failed\n", passed, failures);
  if (has_wrong_script) return wrong_call;
  if (passed + failures == 0) console.error("no test was found");
  return failures == 0 && passed > 0 ? succeeded : failed;
}

}  // namespace bwchain::cli
