#pragma once

#include <mutex>

#include "compiler/codegen/jit.h"
#include "runtime/query/open_table.h"
#include "runtime/storage/warehouse.h"
#include "runtime/table/local_table.h"
#include "runtime/table/parallel.h"

namespace bwchain {

/// Indexes that processes have built, each kept for as long as its store stays as it was.
using IndexCache = std::map<const Access*, std::pair<StatePtr, std::shared_ptr<const OpenTable>>>;

/// What the kernels of all processes of a run have in common.
struct KernelEnvironment {
  Jit& jit;
  Workers workers;
  Timestamp now = Timestamp::initial;
  Date today = Date::initial;
  std::vector<Datum> inputs;
  IndexCache indexes;
  std::function<void(const std::string&)> warn;
};

/// Runs the kernels of one process against its transaction. A table is opened when a kernel first reads it.
class Evaluator {
 public:
  /// For a virtual provider, and the history of a chain.
  using VirtualReader = std::function<std::shared_ptr<const ReadableTable>(const Table&)>;

  Evaluator(KernelEnvironment& environment, Transaction& transaction, VirtualReader read_virtual)
      : environment(environment), transaction_(transaction), read_virtual_(std::move(read_virtual)) {}

  /// Compiled with as much effort as that many rows repay.
  const Kernel& compile(const ir::Function& kernel, std::size_t rows);

  /// The result table of a kernel that takes no package. A fault fails the process.
  std::shared_ptr<LocalTable> query(const ir::Function& kernel);

  /// The one value of such a kernel. Its text lives as long as the evaluator.
  Datum value(const ir::Function& kernel);

  /// Any thread may call these.
  std::shared_ptr<const ReadableTable> read(const Table& table);
  const OpenTable& open(const Access& access);

  KernelEnvironment& environment;

 private:
  Transaction& transaction_;
  VirtualReader read_virtual_;
  std::mutex mutex_;

  /// Each is filled once, by the first thread that needs it, while others wait.
  template <typename T>
  struct Lazy {
    std::mutex mutex;
    std::shared_ptr<const T> value;
  };
  template <typename Key, typename T, typename Make>
  const std::shared_ptr<const T>& once(std::map<Key, Lazy<T>>& known, Key key, const Make& make);

  std::map<const Table*, Lazy<ReadableTable>> tables_;
  std::map<const Access*, Lazy<OpenTable>> accesses_;
  std::vector<std::shared_ptr<LocalTable>> values_;
};

}  // namespace bwchain
