#include "compiler/program/values.h"
#include "runtime/process/verbs.h"
#include "runtime/table/sort.h"

namespace bwchain {
namespace {

std::string key_of(const Schema& schema, const Row& row) {
  std::vector<ir::SortField> all(schema.size());
  for (std::uint32_t i = 0; i < all.size(); ++i) all[i].field = i;
  std::string key;
  append_sort_key(key, schema, all, row);
  return key;
}

/// Adds the rows of `rows` that `others` does not have as often.
void add_unmatched(const Schema& schema, const LocalTable& rows, const LocalTable& others, LocalTable& unmatched) {
  std::map<std::string, std::size_t> available;
  for (const Row& row : others.all()) ++available[key_of(schema, row)];
  for (const Row& row : rows.all()) {
    std::size_t& left = available[key_of(schema, row)];
    if (left == 0) {
      unmatched.add(row);
    } else {
      --left;
    }
  }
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
  const Schema& schema = *statement.kernel->result_schema();
  LocalTable actual;
  std::vector<Datum> values(columns.size());
  step.evaluator.query(*statement.kernel)->for_each([&](const Row& row) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = read_field(*schema.find(columns[i].name), row);
    actual.add_values(columns, values);
  });
  LocalTable expected;
  for (const char* record : statement.records) expected.add({record});

  LocalTable missing;
  LocalTable surplus;
  add_unmatched(columns, expected, actual, missing);
  add_unmatched(columns, actual, expected, surplus);
  std::string message;
  const auto show = [&](std::string_view heading, const LocalTable& rows) {
    if (rows.count > 0) message += fmt::format("\n{}:\n{}", heading, table_excerpt(columns, rows, step.workers()));
  };
  show("missing", missing);
  show("not expected", surplus);
  const auto key = [&](const Row& row) { return key_of(columns, row); };
  if (message.empty() && statement.ordered && !std::ranges::equal(actual.all(), expected.all(), {}, key, key))
    show("their order is", actual);
  if (!message.empty()) throw ExpectationError("{}: the rows are not as expected{}", statement.span.place(), message);
}

}  // namespace bwchain
