#include "runtime/process/reporter.h"

#include <fmt/format.h>

#include "runtime/io/table_output.h"
#include "runtime/table/local_table.h"

namespace bwchain {

std::string format_as(const ProcessLog& log) {
  return fmt::format("{} {}: {} ({:.3f} s)", log.process, log.object, log.summary, log.seconds);
}

std::string grouped(std::size_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::size_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string table_excerpt(const Schema& schema, const ReadableTable& table, const Workers& workers) {
  constexpr std::int64_t most_rows = 20;
  LocalTable first;
  std::vector<Row> rows;
  for (std::size_t piece = 0; piece < table.piece_count() && std::ssize(rows) < most_rows; ++piece)
    table.read(piece, rows, first.arena());
  first.add(rows);
  first.truncate(most_rows);
  std::string text;
  print_table(schema, first, OutputFormat::table, workers, [&](std::string_view part) { text += part; });
  if (const std::size_t more = table.row_count() - first.count; more > 0)
    return text + fmt::format("and {} more", grouped(more));
  text.pop_back();
  return text;
}

}  // namespace bwchain
