#pragma once

#include <map>
#include <span>

#include "compiler/program/kernel_abi.h"
#include "runtime/table/line_index.h"
#include "runtime/table/parallel.h"
#include "runtime/table/readable_table.h"
#include "runtime/table/row_groups.h"

namespace bwchain {

/// Rows that one thread works on: a package, a routine's table, or the result of a select. Their records are its own,
/// or belong to something that outlives it.
class LocalTable final : public TableView, public ReadableTable {
 public:
  explicit LocalTable(MemoryBudget* budget = nullptr) : budget_(budget), arena_(budget) {}
  LocalTable(const LocalTable&) = delete;
  LocalTable& operator=(const LocalTable&) = delete;
  ~LocalTable() override;

  std::span<Row> all() { return {rows, static_cast<std::size_t>(count)}; }
  std::span<const Row> all() const { return {rows, static_cast<std::size_t>(count)}; }
  Arena& arena() { return arena_; }

  void add(const Row& row) {
    if (static_cast<std::size_t>(count + gap_size) == storage_.size()) [[unlikely]]
      grow(gap_size + 1);
    rows[gap_size + count++] = row;
  }
  void add(std::span<const Row> more);
  void add_all(const ReadableTable& table);
  void add_values(const Schema& schema, std::span<const Datum> values) { add({encode_record(schema, values, arena_)}); }

  /// Also frees its own records.
  void clear();
  void truncate(std::int64_t most);
  template <typename Test>
  void remove_if(const Test& test) {
    const std::int64_t kept = std::remove_if(rows, rows + count, test) - rows;
    truncate(kept);
  }
  void sweep() {
    remove_if([](const Row& row) { return row.dropped; });
  }

  void sort(const Schema& schema, std::span<const ir::SortField> order, const Workers& workers);
  template <typename Rank>
  void stable_sort_by(const Rank& rank) {
    if (std::ranges::is_sorted(all(), {}, rank)) return;
    std::ranges::stable_sort(all(), {}, rank);
    forget_indexes();
  }
  /// Keeps the first of the rows that agree in these fields.
  void dedupe(const Schema& schema, std::span<const ir::SortField> fields);

  /// Gives each row a record of the table's own, which may then be changed.
  void own_records();
  void set_text(const Schema& schema, std::uint32_t field, std::int64_t row, std::string_view text);

  /// The first row whose record has this key part, or -1.
  std::int64_t find(std::string_view key);
  /// Drops the indexes on fields that a kernel has assigned to.
  void notice_changes(const Schema& schema);
  /// Adds at least the rows that have the key of `access` to `into`.
  void copy_matches(const Access& access, const Schema& schema, std::string_view key, LocalTable& into);

  /// These are `ir::Op`s. The first leaves a gap, which only the next three and `add` allow for.
  void remove_line(std::int64_t number);
  void replace_line_by_last(std::int64_t number);
  void insert_last_at(std::int64_t number);
  std::int64_t search(const ir::Node& search, std::int64_t from, std::string_view key);
  void close_gap() {
    if (gap_size > 0) move_gap(count);
    gap_size = 0;
  }

  /// Differs after any change to its rows.
  std::pair<std::uint64_t, std::int64_t> version() const { return {changes_ + (changed_fields ? 1 : 0), count}; }

  std::size_t piece_count() const override { return (count + piece_size - 1) / piece_size; }
  std::size_t rows_in(std::size_t piece) const override {
    return std::min<std::size_t>(piece_size, count - piece * piece_size);
  }
  void read(std::size_t piece, std::vector<Row>& out, Arena& scratch) const override;

 private:
  static constexpr std::size_t piece_size = 4096;

  struct Groups {
    std::int64_t count = -1;  ///< Of the rows when it was last asked for.
    std::optional<RowGroups> index;
  };

  void grow(std::size_t more);
  void forget_indexes();
  void move_gap(std::int64_t start);

  MemoryBudget* budget_;
  Arena arena_;
  std::vector<Row> storage_;
  KeyIndex by_key_;
  std::int64_t rows_by_key_ = 0;
  std::map<const Access*, Groups> groups_;
  std::map<const Access*, LineIndex> line_indexes_;
  std::uint64_t changes_ = 0;
  std::vector<Datum> values_;
};

}  // namespace bwchain
