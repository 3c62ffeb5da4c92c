#pragma once

#include "cli/console.h"

namespace bwchain::cli {

/// The console, but a table on a terminal is cut to fit, and ends in its row count.
class Screen final : public Reporter {
 public:
  Screen(const Command& command, Console& console);

  void process_ended(const ProcessLog& log) override;
  void progress(std::string_view what, double share) override { console_.progress(what, share); }
  void warning(std::string_view text) override { console_.warning(text); }
  void note(std::string_view text) override { console_.note(text); }
  void detail(std::string_view text) override { console_.detail(text); }
  void result(std::string_view line) override { console_.result(line); }
  void result(const Schema& schema, const ReadableTable& table, const Workers& workers) override;

  /// By default as many as the terminal has room for.
  std::optional<std::size_t> most_rows;
  /// Whether a table is printed whole, as from a pipe.
  bool shows_all = false;

 private:
  Console& console_;
  const bool can_fit_;
};

}  // namespace bwchain::cli
