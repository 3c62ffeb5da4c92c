#include "cli/testing/shake.h"

#include "compiler/program/values.h"
#include "runtime/process/row_differences.h"
#include "runtime/process/step.h"

namespace bwchain::cli {
namespace {

struct Settings {
  std::size_t package_size;
  unsigned threads;
};

/// The simplest come first, since the first that makes a difference is reported.
std::vector<Settings> settings_to_try(const Command& command) {
  if (command.test.package_size) return {{*command.test.package_size, command.session.threads}};
  return {{1, 1}, {2, 1}, {3, 1}, {1'000'000, 1}, {1, 4}, {7, 3}};
}

struct Content {
  Schema columns;
  LocalTable rows;
};

/// A run of a test, and the rows that it leaves in the targets of DTPs.
struct Ending {
  TestResult result;
  std::map<const Table*, Content> stores;
};

/// What waits for activation counts too.
std::vector<const Table*> filled_tables(const Program& program) {
  std::vector<const Table*> tables;
  for (const Object& object : program.objects) {
    if (!object.is_stored() || object.incoming.empty()) continue;
    tables.push_back(&object.content());
    if (object.waits_for_activation()) tables.push_back(&object.tables.at(Table::Facet::inbound));
  }
  return tables;
}

void keep_stores(Run& run, std::map<const Table*, Content>& stores) {
  const Arguments none;
  Step step(run, none, {});
  for (const Table* table : filled_tables(run.program)) {
    const std::shared_ptr<const ReadableTable> rows = step.evaluator.read(*table);
    if (rows->row_count() == 0) continue;
    std::vector<Field> fields;
    for (const Field& field : table->object->schema.fields()) {
      if (!field.hidden) fields.push_back({.name = field.name, .type = field.type});
    }
    Content& content = stores[table];
    content.columns = Schema(std::move(fields));
    take_columns(content.columns, table->schema, *rows, false, step.workers(), content.rows);
  }
}

Ending run_to_end(const TestCase& test, const Command& command, Trial& trial) {
  Ending ending;
  trial.at_end = [&](Run& run) { keep_stores(run, ending.stores); };
  ending.result = run_test(*test.script->session, *test.test, command, trial);
  trial.at_end = nullptr;
  return ending;
}

std::optional<std::string> difference(const Program& program, const Ending& usual, const Ending& other) {
  if (other.result.failure) return other.result.failure;
  for (const Table* table : filled_tables(program)) {
    const Schema* columns = nullptr;
    const auto rows_in = [&](const Ending& ending) {
      const auto found = ending.stores.find(table);
      if (found == ending.stores.end()) return std::span<const Row>();
      columns = &found->second.columns;
      return found->second.rows.all();
    };
    const std::array sides{rows_in(usual), rows_in(other)};
    if (!columns) continue;
    const RowComparison rows(*columns, sides[0], sides[1], key_among(*columns, table->schema), false);
    if (!rows.holds()) return fmt::format("{} ends with other rows: {}", table->name, describe(rows, {}));
  }
  return std::nullopt;
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || std::string_view("_-./").contains(c);
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + '\'';
}

/// The values of parameters may be secret, and reports are kept.
std::string call_that_repeats(const TestCase& test, const Command& command, Settings settings, bool compares_stores) {
  std::string call = fmt::format("bwchain test {} --filter {}{} --package-size {} --threads {}",
                                 shell_word(test.script->path.string()), shell_word(test.test->name),
                                 compares_stores ? " --shake" : "", settings.package_size, settings.threads);
  if (const std::optional<Date> today = command.session.today)
    call += " --today " + printed(Datum::of_number(std::to_underlying(*today)), date_type);
  for (const auto& [name, value] : command.session.parameters) call += fmt::format(" --set {}=...", name);
  return call;
}

}  // namespace

TestResult run_shaken(const TestCase& test, const Command& command) {
  const Program& program = test.script->session->program();
  Trial as_usual;
  Ending usual = run_to_end(test, command, as_usual);
  if (usual.result.failure) return std::move(usual.result);
  for (const Settings settings : settings_to_try(command)) {
    Trial trial{.threads = settings.threads, .package_size = settings.package_size, .now = as_usual.now};
    Ending shaken = run_to_end(test, command, trial);
    usual.result.seconds += shaken.result.seconds;
    const std::optional<std::string> found = difference(program, usual, shaken);
    if (!found) continue;
    if (const auto anyway = difference(program, usual, run_to_end(test, command, as_usual))) {
      usual.result.failure = "the result changes from run to run, with the same settings\n" + *anyway;
    } else {
      usual.result.log = std::move(shaken.result.log);
      usual.result.failure = fmt::format("the result changes with packages of {} on {}\n{}\nto see it again: {}",
                                         counted(settings.package_size, "record"), counted(settings.threads, "thread"),
                                         *found, call_that_repeats(test, command, settings, !shaken.result.failure));
    }
    break;
  }
  return std::move(usual.result);
}

}  // namespace bwchain::cli
