#include "compiler/program/values.h"
#include "runtime/process/row_differences.h"
#include "runtime/process/trial.h"
#include "runtime/process/verbs.h"

namespace bwchain {
namespace {

/// That of the table which the statement reads, if it reads just one.
std::vector<std::uint32_t> key_of(const Process& statement) {
  std::vector<const Table*> tables;
  ir::walk(statement.kernel->body, [&](const ir::Node& node) {
    if (node.op == ir::Op::read_piece) tables.push_back(node.access->table);
  });
  return tables.size() == 1 ? key_among(*statement.columns, tables.front()->schema) : std::vector<std::uint32_t>();
}

}  // namespace

void expect(Run& run, const Process& statement) {
  Step step(run, statement.options, {});
  if (step.evaluator.value(*statement.kernel).number != 0) return;
  std::string message = fmt::format("{}: `{}` does not hold", statement.span.place(), statement.kernel->span.text());
  for (const ir::Function* operand : statement.operands) {
    try {
      const std::string value = printed(step.evaluator.value(*operand), (*operand->result_schema())[0].type);
      message += fmt::format("\n  {} is {}", operand->span.text(), value.empty() ? "empty" : value);
    } catch (const ProcessError& error) {
      message += fmt::format("\n  {} has a fault: {}", operand->span.text(), error.what());
    }
  }
  throw ExpectationError("{}", message);
}

void expect_rows(Run& run, const Process& statement) {
  Step step(run, statement.options, {});
  const Schema& columns = *statement.columns;
  LocalTable actual;
  take_columns(columns, *statement.kernel->result_schema(), *step.evaluator.query(*statement.kernel), statement.ordered,
               step.workers(), actual);
  LocalTable expected;
  for (const char* record : statement.records) expected.add({record});

  const RowComparison rows(columns, expected.all(), actual.all(), key_of(statement), statement.ordered);
  if (run.trial && run.trial->takes_tables) return run.trial->takes_tables(statement, rows);
  if (rows.holds()) return;
  std::vector<std::uint32_t> lines;
  lines.reserve(expected.count);
  for (const Span& row : statement.record_spans) lines.push_back(row.file->position(row.begin).line);
  throw ExpectationError("{}: the rows are not as expected: {}", statement.span.place(), describe(rows, lines));
}

}  // namespace bwchain
