#pragma once

#include <deque>

#include "runtime/query/evaluator.h"

namespace bwchain {

class KeptTables;

/// What one thread's routines may hold for a package, and what a select may.
std::size_t routine_memory_limit();
std::size_t query_memory_limit();

/// The texts of `warn` statements: the first few, and how many there were.
struct Warnings {
  static constexpr std::size_t most_kept = 20;

  std::vector<std::string> first;
  std::size_t count = 0;

  void add(const Warnings& later);
  std::vector<std::string> shown() const;
};

/// Runs kernels on one thread, and serves their calls.
class Machine : KernelContext {
 public:
  /// A fault inside a loop over the package.
  struct Fault {
    std::uint32_t source_record;
    Row::Origin origin;
    std::string message;
  };

  Machine(Evaluator& evaluator, std::size_t memory_limit);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  /// Sweeps the package afterwards. A fault outside any record fails the process.
  void run(const Kernel& kernel, LocalTable* package, LocalTable* result);

  /// The records that the package's rows were made from, and the semantic group of each, if there are groups.
  void set_source(std::span<const Row> records, std::span<const std::uint32_t> groups);

  MemoryBudget budget;
  std::vector<Fault> faults;
  Warnings warnings;
  KeptTables* kept = nullptr;

 private:
  friend struct Services;

  /// Neighbouring records often ask the same of a table.
  struct Lookup {
    const Access* access = nullptr;
    std::string key;
    std::int64_t date = 0;
    Row row;
  };

  const OpenTable& open(const Access& access);
  std::string describe(std::int64_t site, std::string_view what) const;

  Evaluator& evaluator_;
  Arena scratch_{&budget};
  std::string cause_;
  std::deque<LocalTable> tables_;
  std::vector<const OpenTable*> open_tables_;  ///< By the id of the access.
  std::array<Lookup, 64> lookups_;             ///< By site.
  std::vector<Row> piece_;
  std::span<const std::uint32_t> groups_;
  const char* stack_start_ = nullptr;
};

}  // namespace bwchain
