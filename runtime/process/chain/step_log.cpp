#include "runtime/process/chain/step_log.h"

#include <ranges>

#include "compiler/source/excerpt.h"

namespace bwchain {

std::string fit_for_journal(std::string_view text) {
  constexpr std::size_t longest = 16 << 10;
  std::string fitting;
  for (const auto line : std::views::split(text.substr(0, longest), '\n'))
    fitting += printable(std::string_view(line)) + '\n';
  if (!fitting.empty()) fitting.pop_back();
  return text.size() > longest ? fitting + " ..." : fitting;
}

void StepLog::keep(std::string_view level, std::string_view text) {
  constexpr std::size_t most_lines = 2000;
  const std::size_t count = level == "error" ? 0 : ++lines_;
  if (count > most_lines + 1) return;
  journal_.add(
      {step_.run, step_.step, clock_.now(), std::string(level),
       count > most_lines ? "the log keeps no more lines of this step, but for errors" : fit_for_journal(text)});
}

void StepLog::process_ended(const ProcessLog& log) {
  keep("info", format_as(log));
  out_.process_ended(log);
}

void StepLog::warning(std::string_view text) {
  keep("warning", text);
  out_.warning(text);
}

void StepLog::note(std::string_view text) {
  keep("info", text);
  out_.note(text);
}

void StepLog::result(std::string_view line) {
  keep("output", line);
  out_.result(line);
}

void StepLog::result(const Schema& schema, const ReadableTable& table, const Workers& workers) {
  keep("output", table_excerpt(schema, table, workers));
  out_.result(schema, table, workers);
}

}  // namespace bwchain
