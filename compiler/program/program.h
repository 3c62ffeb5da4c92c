#pragma once

#include <chrono>
#include <deque>
#include <filesystem>

#include "compiler/program/objects.h"

namespace bwchain {

enum class Verb : std::uint8_t {
  let,
  choose,
  for_range,
  for_rows,
  load,
  run_dtp,
  run_chain,
  activate,
  refresh,
  insert,
  update,
  delete_rows,
  rollback,
  release,
  compress,
  purge,
  verify,
  select,
  export_rows,
  print,
  clock,
  expect,
  expect_rows,
  expect_error,
  exec,
  raise,
  await,
  // The verbs of the source system come last.
  post,
  collect,
  fill_setup,
  probe,
  reset_pointers,
  enable_delta,
  mirror,
  process,
  replay,
  adopt,
};

/// One statement of a script, chain or test.
struct Process {
  Verb verb = Verb::print;
  Span span;

  const Object* object = nullptr;
  const Table* table = nullptr;
  const Dtp* dtp = nullptr;
  const Chain* chain = nullptr;
  const System* system = nullptr;

  /// Its value, its select, or what it does to a package of its table.
  const ir::Function* kernel = nullptr;
  const ir::Function* selection = nullptr;    ///< Spells out the `where` of a load.
  std::vector<const ir::Function*> operands;  ///< What a failed `expect` shows, or the words of an `exec`.
  Arguments options;
  Endpoint endpoint;                  ///< Where an `export` goes, or a `post` comes from.
  std::vector<std::string> assigned;  ///< The fields that an `update` sets.

  /// A table literal: records of its object's schema or, for `expect`, of the columns that it names.
  std::vector<const char*> records;
  std::vector<Span> record_spans;
  const Schema* columns = nullptr;
  bool ordered = false;

  std::uint32_t first_input = 0;  ///< The script variables that it sets start here.
  /// Of a `let`, `if` or `for`: its value depends on the data, and is no secret, so a resumed run must be told it.
  bool is_remembered = false;
  std::vector<Process> body;
  std::vector<Process> otherwise;
};

/// The condition after `after`.
struct Link {
  enum class Kind : std::uint8_t { succeeded, failed, ended, all, any };

  Kind kind = Kind::all;
  std::size_t step = 0;     ///< For the first three.
  std::vector<Link> parts;  ///< For the other two. `all` of none starts at once.
};

struct ChainStep {
  std::string name;
  Span span;
  Link after;
  std::optional<Process> when;  ///< An `if` with no body.
  bool each = false;
  std::int64_t retries = 0;
  std::chrono::microseconds retry_wait = std::chrono::seconds(30);
  std::optional<std::chrono::microseconds> timeout;  ///< Of one attempt.
  std::vector<Process> body;
};

/// One entry of a `schedule`.
struct Trigger {
  enum class Kind : std::uint8_t { cron, every, event, file, after };

  Kind kind = Kind::cron;
  Span span;
  std::string text;  ///< The cron line, the event's name or the glob.
  std::string zone;  ///< Empty for the system's.
  std::chrono::microseconds interval{};
  const ir::Function* is_working_day = nullptr;  ///< Tells it of `today()`; null if every day counts.
  const Chain* chain = nullptr;
};

struct Chain {
  std::string name;
  Span span;
  std::vector<ChainStep> steps;
  bool is_bare = false;  ///< It has no `step`, but one that is named after it.
  std::vector<Trigger> schedule;
  bool skips_overlap = false;
  std::map<Table::Facet, Table> tables;
};

struct Test {
  std::string name;
  Span span;
  std::vector<Process> body;
};

/// A checked script. Its parts point to one another, so they never move.
struct Program {
  std::deque<SourceFile> files;
  std::deque<Object> objects;
  std::deque<System> systems;
  std::deque<Transformation> transformations;
  std::deque<Dtp> dtps;
  std::deque<Chain> chains;
  std::vector<Test> tests;
  std::vector<Process> processes;
  std::optional<std::filesystem::path> warehouse;

  std::deque<ir::Function> functions;
  std::deque<Schema> schemas;
  std::deque<Table> queries;
  std::deque<Access> accesses;
  Arena constants;
  std::uint32_t input_count = 0;
  std::uint32_t kept_table_count = 0;
};

}  // namespace bwchain
