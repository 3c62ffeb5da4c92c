#include "cli/testing/test_runner.h"

#include <unistd.h>

#include <thread>

#include "cli/testing/coverage_report.h"
#include "cli/testing/folder_watch.h"
#include "cli/testing/junit.h"
#include "cli/testing/shake.h"
#include "cli/testing/update.h"
#include "compiler/source/excerpt.h"
#include "runtime/process/endpoints.h"

namespace bwchain::cli {
namespace {

namespace fs = std::filesystem;

/// The log of a test is shown only if it fails, or on request.
void show(const Test& test, const TestResult& result, const Command& command, Console& console) {
  for (const ProcessLog& process : result.processes) console.keep_timing(process);
  if (!result.failure && command.verbosity == Verbosity::quiet) return;
  std::string verdict = result.failure ? "FAIL" : "ok  ";
  if (console.has_colour() && isatty(STDOUT_FILENO))
    verdict = fmt::format("\x1b[{}m{}\x1b[0m", result.failure ? "1;31" : "32", verdict);
  fmt::print("{} {}: {}\n", verdict, printable(test.span.place()), printable(test.name));
  if (result.failure || command.verbosity == Verbosity::verbose)
    fmt::print("{}", printable_lines(result.log + result.failure.value_or(""), "       "));
  (void)std::fflush(stdout);
}

/// Each test is shown as soon as it and all before it have ended.
std::vector<TestResult> run_chosen(const Suite& suite, const Command& command, Console& console) {
  std::vector<TestResult> results(suite.chosen.size());
  std::vector<bool> has_ended(results.size());
  std::size_t next = 0;
  std::mutex mutex;
  side_by_side(command, results.size(), [&](std::size_t number) {
    const TestCase& test = suite.chosen[number];
    Trial trial{.package_size = command.test.package_size};
    results[number] =
        command.test.shakes ? run_shaken(test, command) : run_test(*test.script->session, *test.test, command, trial);
    const std::scoped_lock lock(mutex);
    for (has_ended[number] = true; next < results.size() && has_ended[next]; ++next) {
      show(*suite.chosen[next].test, results[next], command, console);
      if (!results[next].failure) results[next] = {.seconds = results[next].seconds};
    }
  });
  return results;
}

ExitStatus run_suite(const Suite& suite, const Command& command, Console& console) {
  const std::vector<TestResult> results = run_chosen(suite, command, console);
  if (command.test.measures_coverage && !results.empty())
    fmt::print("\n{}\n", printable_lines(coverage_report(suite.coverage)));
  (void)std::fflush(stdout);

  // They come last, where they are seen. Scripts that import one file have the same.
  std::size_t wrong_scripts = 0;
  std::set<std::string_view> told;
  for (const TestScript& script : suite.scripts) {
    if (script.mistakes && told.insert(script.mistakes->what()).second) console.error(*script.mistakes);
    wrong_scripts += script.mistakes ? 1 : 0;
  }
  const std::size_t failures =
      std::ranges::count_if(results, [](const TestResult& result) { return result.failure.has_value(); });
  console.result(
      fmt::format("{} passed, {} failed{}", results.size() - failures, failures,
                  wrong_scripts == 0 ? "" : fmt::format(", {} with mistakes", counted(wrong_scripts, "script"))));
  if (!command.test.junit.empty()) write_junit(command.test.junit, suite, results);
  if (wrong_scripts > 0) return wrong_call;
  if (!results.empty()) return failures == 0 ? succeeded : failed;
  console.error(suite.filtered_out.empty()
                    ? "no test was found"
                    : fmt::format("no test was found with \"{}\" in its name, among {}", command.test.filter,
                                  counted(suite.filtered_out.size(), "test")));
  return failed;
}

/// A change ends the run that is under way, which may be stuck in the very loop that has been mended.
ExitStatus watch_tests(const Command& given, Console& console) {
  std::atomic<bool> is_outdated = false;
  Command command = given;
  command.session.interrupted = &is_outdated;
  FolderWatch watch({command.test.junit, command.timings});
  for (const fs::path& path : paths_of(command))
    watch.add({fs::is_directory(path) ? path : fs::absolute(path).parent_path()});

  for (ExitStatus status = failed;; status = failed, is_outdated = false) {
    std::optional<Suite> suite;
    try {
      watch.add(suite.emplace(command).folders);
    } catch (const fs::filesystem_error& error) {
      console.error(error.what());
    }
    std::jthread run([&](const std::stop_token& token) {
      const std::stop_callback stop(token, [&] { is_outdated = true; });
      try {
        if (suite) status = run_suite(*suite, command, console);
      } catch (const Interrupted&) {
        return;
      } catch (const std::exception& error) {
        console.error(error.what());
      }
      console.note("waiting for a change; Ctrl-C ends it");
    });
    const std::optional<fs::path> changed = watch.wait(*given.session.interrupted);
    run.request_stop();
    run.join();
    if (!changed) return status;
    console.result(fmt::format("\n{} has changed", shown(*changed).string()));
  }
}

}  // namespace

bool run_and_show(Session& session, const Test& test, const Command& command, Console& console) {
  Trial trial;
  const TestResult result = run_test(session, test, command, trial);
  show(test, result, command, console);
  return !result.failure;
}

ExitStatus run_tests(const Command& command, Console& console) {
  if (command.test.watches) return watch_tests(command, console);
  if (command.test.updates) update_tables(command, console);
  return run_suite(Suite(command), command, console);
}

}  // namespace bwchain::cli
