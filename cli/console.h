#pragma once

#include <chrono>
#include <fstream>
#include <mutex>

#include "cli/command.h"

namespace bwchain::cli {

/// Results go to standard output, and all else to standard error.
class Console final : public Reporter {
 public:
  explicit Console(const Command& command);

  void process_ended(const ProcessLog& log) override;
  void progress(std::string_view what, double share) override;
  void warning(std::string_view text) override;
  void note(std::string_view text) override;
  void detail(std::string_view text) override;
  void result(std::string_view line) override;
  void result(const Schema& schema, const ReadableTable& table, const Workers& workers) override;

  void error(std::string_view text);
  void error(const ScriptError& mistakes);

  /// Adds a line to the file of `--timings`, if there is one.
  void keep_timing(const ProcessLog& log);

  bool has_colour() const { return has_colour_; }

 private:
  void log(std::string_view label, std::string_view colour, std::string_view text);
  void write_result(std::string_view text);
  void clear_progress();

  const OutputFormat format_;
  const Verbosity verbosity_;
  const bool is_terminal_;
  const bool has_colour_;
  std::ofstream timings_;

  std::mutex progress_mutex_;
  std::chrono::steady_clock::time_point next_progress_;
  bool shows_progress_ = false;
};

/// Each line with the characters replaced that a terminal would act on.
std::string printable_lines(std::string_view text, std::string_view indent = "");

}  // namespace bwchain::cli
