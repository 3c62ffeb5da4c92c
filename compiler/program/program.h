#pragma once

#include <deque>
#include <filesystem>

#include "compiler/program/objects.h"

namespace bwchain {

struct Chain;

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
  std::vector<const ir::Function*> operands;  ///< What a failed `expect` shows.
  Arguments options;
  Endpoint endpoint;                  ///< Where an `export` goes, or a `post` comes from.
  std::vector<std::string> assigned;  ///< The fields that an `update` sets.

  /// A table literal: records of its object's schema or, for `expect`, of the columns that it names.
  std::vector<const char*> records;
  std::vector<Span> record_spans;
  const Schema* columns = nullptr;
  bool ordered = false;

  std::uint32_t first_input = 0;  ///< The script variables that it sets start here.
  std::vector<Process> body;
  std::vector<Process> otherwise;
};

struct Chain {
  std::string name;
  Span span;
  std::vector<Process> body;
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
};

}  // namespace bwchain
