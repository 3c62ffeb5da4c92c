#include "cli/testing/test_run.h"

#include "stdlib/primitives/elapsed.h"

namespace bwchain::cli {
namespace {

class TestLog final : public Reporter {
 public:
  TestLog(const Command& command, TestResult& result) : command_(command), result_(result) {}

  void process_ended(const ProcessLog& log) override {
    result_.processes.push_back(log);
    note(format_as(log));
  }
  void progress(std::string_view /*what*/, double /*share*/) override {}
  void warning(std::string_view text) override {
    result_.warnings.emplace_back(text);
    result(fmt::format("warning: {}", text));
  }
  void note(std::string_view text) override {
    if (command_.verbosity != Verbosity::quiet) result(text);
  }
  void detail(std::string_view text) override {
    if (command_.verbosity == Verbosity::verbose) result(fmt::format("  {}", text));
  }
  void result(std::string_view line) override { result_.log.append(line).push_back('\n'); }
  void result(const Schema& schema, const ReadableTable& table, const Workers& workers) override {
    print_table(schema, table, command_.format, workers, [this](std::string_view text) { result_.log += text; });
  }

 private:
  const Command& command_;
  TestResult& result_;
};

}  // namespace

TestResult run_test(Session& session, const Test& test, const Command& command, Trial& trial) {
  const auto start = std::chrono::steady_clock::now();
  TestResult result;
  TestLog log(command, result);
  try {
    session.run_test(test, log, trial);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    result.failure = error.what();
  }
  result.seconds = seconds_since(start);
  return result;
}

void side_by_side(const Command& command, std::size_t count, const std::function<void(std::size_t)>& work) {
  Workers(command.session.threads, *command.session.interrupted).run(count, [&](std::size_t number, unsigned) {
    work(number);
  });
}

}  // namespace bwchain::cli
