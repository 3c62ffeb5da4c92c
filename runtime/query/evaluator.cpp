#include "runtime/query/evaluator.h"

#include "runtime/erp/queue_tables.h"
#include "runtime/query/machine.h"
#include "runtime/store/stored_tables.h"

namespace bwchain {
namespace {

/// The result of a kernel, with the budget that its memory counts against.
struct Result {
  MemoryBudget budget{query_memory_limit()};
  LocalTable rows{&budget};
};

bool is_stored(const Table& table) { return !table.query && !table.chain && holder_of(table).is_stored(); }

}  // namespace

const Kernel& Evaluator::compile(const ir::Function& kernel, std::size_t rows) {
  constexpr std::size_t worth_optimising = 50'000;
  return environment.jit.kernel(kernel, rows >= worth_optimising ? Jit::Effort::optimised : Jit::Effort::quick);
}

std::shared_ptr<LocalTable> Evaluator::query(const ir::Function& kernel) {
  const auto result = std::make_shared<Result>();
  if (kernel.constant) {
    result->rows.add_values(*kernel.result_schema(), {&*kernel.constant, 1});
    return {result, &result->rows};
  }
  std::size_t rows = 0;
  ir::walk(kernel.body, [&](const ir::Node& node) {
    if (node.op == ir::Op::read_piece && is_stored(*node.access->table)) rows += read(*node.access->table)->row_count();
  });
  Machine machine(*this, query_memory_limit());
  machine.run(compile(kernel, rows), nullptr, &result->rows);
  for (const std::string& warning : machine.warnings.shown()) environment.warn(warning);
  return {result, &result->rows};
}

Datum Evaluator::value(const ir::Function& kernel) {
  if (kernel.constant) return *kernel.constant;
  return read_field((*kernel.result_schema())[0], values_.emplace_back(query(kernel))->all().front());
}

template <typename Key, typename T, typename Make>
const std::shared_ptr<const T>& Evaluator::once(std::map<Key, Lazy<T>>& known, Key key, const Make& make) {
  std::unique_lock lock(mutex_);
  Lazy<T>& lazy = known[key];
  lock = std::unique_lock(lazy.mutex, std::defer_lock);
  lock.lock();
  if (!lazy.value) lazy.value = make();
  return lazy.value;
}

std::shared_ptr<const ReadableTable> Evaluator::read(const Table& table) {
  return once(tables_, &table, [&]() -> std::shared_ptr<const ReadableTable> {
    if (table.query) return query(*table.query);
    if (table.facet >= Table::Facet::setup) return open_queue_table(table, *transaction_.get(*table.object));
    return is_stored(table) ? open_stored(table, *transaction_.get(holder_of(table))) : read_virtual_(table);
  });
}

const OpenTable& Evaluator::open(const Access& access) {
  const auto prepare = [&] { return std::make_shared<const OpenTable>(access, read(*access.table), transaction_); };
  return *once(accesses_, &access, [&] {
    const bool builds_index = access.method == Access::Method::by_fields || access.method == Access::Method::by_date;
    if (!builds_index || !is_stored(*access.table)) return prepare();
    const StatePtr state = transaction_.get(holder_of(*access.table));
    std::unique_lock lock(mutex_);
    auto& [indexed_state, index] = environment.indexes[&access];
    lock.unlock();
    if (indexed_state != state) {
      index = prepare();
      indexed_state = state;
    }
    return index;
  });
}

}  // namespace bwchain
