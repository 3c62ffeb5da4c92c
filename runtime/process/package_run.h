#pragma once

#include "runtime/process/packages.h"
#include "runtime/process/transfer.h"
#include "runtime/query/kept_tables.h"

namespace bwchain {

/// The compiled steps of a transfer, after its filter.
struct Stages {
  struct Stage {
    const Kernel* kernel;
    Transformation::Stage traits;
    const Schema* schema;  ///< Of the rows that it leaves.
  };

  Stages(Evaluator& evaluator, const TransferOrder& order, std::size_t rows);

  const Kernel* filter = nullptr;
  std::vector<const Kernel*> exclusions;
  std::vector<Stage> stages;

 private:
  void compile(Evaluator& evaluator, const TransferOrder& order, std::size_t rows);
};

/// Whether a routine of the DTP may treat a row by what else is in its package.
bool sees_packages(const Dtp& dtp);
/// Whether a routine hands data from one package to the next.
bool keeps_data(const Dtp& dtp);

/// Takes one package after another through the kernels, on one thread.
class PackageRun {
 public:
  enum class Fate : std::uint8_t { goes_on, filtered, faulty, held_back };

  /// Is given the rows after each step, in a run that keeps them: 0 is the source, 1 the filter, then the stages.
  using StepWatcher = std::function<void(std::size_t step, std::span<const Row> rows)>;

  PackageRun(Evaluator& evaluator, const TransferOrder& order, const Stages& stages, KeptTables& kept);

  /// Filters the package, which must stay as it is until the next.
  void start(const Package& package);
  void transform();

  /// Takes a source record out of the run. `settle` must follow before the results are read.
  void stack(std::size_t record, Fate fate, std::string_view message);
  /// The same for all that a result row was made from.
  void stack_origin(std::size_t record, Row::Origin origin, std::string_view message);
  /// Leaves no result that a stacked record has had a part in. Says whether that took the routines again.
  bool settle();

  /// With true values. Their numbers are those of their source records.
  std::span<const Row> results() const { return results_->all(); }
  std::span<const Row> records() const { return records_; }
  Fate fate(std::size_t record) const { return fates_[record]; }
  const std::map<std::size_t, std::string>& stacked() const { return messages_; }
  std::size_t filtered() const { return filtered_; }
  const Warnings& warnings() const { return machine_.warnings; }

  /// Runs the package again to show each step.
  void show_steps(const StepWatcher& watch);

 private:
  void extract();
  void check_pairs();
  void filter();
  bool run_stages(const StepWatcher* watch);
  void fill(LocalTable& table);
  bool run(const Kernel& kernel, LocalTable& package, LocalTable* result, const Transformation::Stage* stage = nullptr);
  void remove_stacked(LocalTable& table);

  const TransferOrder& order_;
  const Dtp& dtp_;
  const Stages& stages_;
  const bool sees_packages_;
  const bool keeps_data_;
  const bool walks_groups_;
  Machine machine_;
  std::deque<LocalTable> tables_;
  Arena true_values_;

  const Package* package_ = nullptr;
  std::vector<Row> records_;
  std::vector<Fate> fates_;
  std::map<std::size_t, std::string> messages_;
  std::map<std::uint32_t, std::size_t> stacked_groups_;
  std::size_t filtered_ = 0;
  LocalTable* results_ = nullptr;
  bool is_settled_ = true;
};

}  // namespace bwchain
