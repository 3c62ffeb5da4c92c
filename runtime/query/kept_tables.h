#pragma once

#include "runtime/table/local_table.h"

namespace bwchain {

/// The tables that live for a request, which hold ABAP's global data. For one package at a time.
class KeptTables {
 public:
  /// With `may_go_back`, a copy is kept of what each package has started with. Without it, a package runs
  /// again only to find more faults for a process that fails.
  explicit KeptTables(bool may_go_back);

  LocalTable& operator[](std::size_t number) {
    if (number >= tables_.size() || !tables_[number].now) [[unlikely]]
      add(number);
    return *tables_[number].now;
  }

  void start_package();
  /// Undoes what the package has done, before it runs again.
  void go_back();

 private:
  struct Kept {
    std::unique_ptr<LocalTable> now;
    std::unique_ptr<LocalTable> at_start;
    std::pair<std::uint64_t, std::int64_t> version;  ///< Of `now`, at the start of the package.
    std::size_t changed_packages = 0;
  };

  void add(std::size_t number);
  std::unique_ptr<LocalTable> copy_of(LocalTable& table);

  MemoryBudget budget_;
  const bool may_go_back_;
  std::vector<Kept> tables_;
};

}  // namespace bwchain
