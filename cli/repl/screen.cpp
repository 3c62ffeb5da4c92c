#include "cli/repl/screen.h"

#include <unistd.h>

#include "cli/repl/fitted_table.h"

namespace bwchain::cli {

Screen::Screen(const Command& command, Console& console)
    : console_(console), can_fit_(command.format == OutputFormat::table && isatty(STDOUT_FILENO) != 0) {}

void Screen::process_ended(const ProcessLog& log) {
  if (log.process != "select") console_.process_ended(log);
}

void Screen::result(const Schema& schema, const ReadableTable& table, const Workers& workers) {
  if (!can_fit_ || shows_all) {
    console_.result(schema, table, workers);
    return console_.note(counted(table.row_count(), "row"));
  }
  // The entry, the heading, the count and the next prompt stay in sight.
  constexpr std::size_t other_lines = 4;
  constexpr std::size_t fewest_rows = 10;
  const ScreenSize size = screen_size(STDOUT_FILENO);
  const std::size_t rows = most_rows.value_or(std::max(size.lines, fewest_rows + other_lines) - other_lines);
  for (const std::string& line : fitted_table(schema, table, rows, size.columns)) console_.result(line);
}

}  // namespace bwchain::cli
