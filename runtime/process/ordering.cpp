#include "runtime/process/ordering.h"

#include <limits>

#include "compiler/program/values.h"
#include "runtime/store/error_stack.h"
#include "runtime/table/sort.h"

namespace bwchain {

using Fate = PackageRun::Fate;

HeldKeys::HeldKeys(const Dtp& dtp, const ReadableTable* stacked) : dtp_(dtp), definitions_{dtp.stack_key} {
  if (dtp.groups_cut_across_keys()) definitions_.push_back(dtp.path.front()->source_key);
  if (!stacked) return;
  Keys keys;
  Arena arena;
  stacked->for_each([&](const Row& row) {
    arena.clear();
    prepare(std::array{unstacked(dtp, row, arena)}, keys);
    for (std::size_t i = 0; i < keys.keys.size(); ++i) held_.insert(keys.keys[i], keys.hashes[i]);
  });
}

void HeldKeys::prepare(std::span<const Row> records, Keys& keys) const {
  const Schema& schema = dtp_.source->schema;
  keys.keys.clear();
  keys.hashes.clear();
  keys.bytes.clear();
  if (definitions_.size() == 1 && definitions_.front() == schema.keys()) {
    for (const Row& record : records) keys.keys.push_back(record_key(record.record));
  } else {
    std::vector<std::vector<ir::SortField>> orders;
    orders.reserve(definitions_.size());
    for (const std::vector<std::uint32_t>& fields : definitions_) orders.push_back(ascending(fields));
    std::string key;
    for (const Row& record : records) {
      for (std::size_t definition = 0; definition < orders.size(); ++definition) {
        key.assign(1, static_cast<char>(definition));
        append_sort_key(key, schema, orders[definition], record);
        keys.keys.push_back(keys.bytes.copy(key));
      }
    }
  }
  for (const std::string_view key : keys.keys) keys.hashes.push_back(key_hash(key));
}

void HeldKeys::hold_back(PackageRun& run, const Keys& keys) {
  const std::span<const Row> records = run.records();
  const std::size_t each = definitions_.size();
  KeySet own;
  do {
    if (held_.size() == 0 && run.stacked().empty()) return;
    own.clear();
    for (std::size_t first = 0, end = 0; first < records.size(); first = end) {
      constexpr std::size_t ahead = 16;
      if ((first + ahead) * each < keys.hashes.size()) held_.prefetch(keys.hashes[(first + ahead) * each]);
      end = first + 1;
      if (run.fate(first) == Fate::filtered) continue;
      if (end < records.size() && run.fate(end) != Fate::filtered &&
          is_pair(dtp_.source->schema, records[first], records[end]))
        ++end;

      const bool has_fault = run.fate(first) != Fate::goes_on || run.fate(end - 1) != Fate::goes_on;
      bool is_behind = false;
      for (std::size_t k = first * each; k < end * each && !is_behind; ++k) {
        is_behind = held_.find(keys.keys[k], keys.hashes[k]) || own.find(keys.keys[k], keys.hashes[k]);
      }
      if (!has_fault && !is_behind) continue;
      for (std::size_t record = first; record < end; ++record) {
        run.stack(record, Fate::held_back,
                  is_behind ? "waits behind an earlier record with its key" : "waits with the other image of its pair");
      }
      for (std::size_t k = first * each; k < end * each; ++k) own.insert(keys.keys[k], keys.hashes[k]);
    }
  } while (run.settle());
  for (std::size_t key = 0; key < own.size(); ++key) held_.insert(own[key]);
}

std::optional<std::string> RepeatedKeys::conflict(const char* record) {
  const auto key_text = [&] {
    return describe_fields(
        store_.schema,
        std::span(store_.schema.keys()).first(store_.schema.keys().size() - (store_.time_dependent ? 1 : 0)), record);
  };
  if (!store_.time_dependent) {
    if (keys_.insert(record_key(record)).second) return std::nullopt;
    return fmt::format("{} comes twice in one request; `duplicates = last` lets the last one win", key_text());
  }
  constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  key_.clear();
  append_undated_key(key_, store_, record);
  const auto [key, is_new] = keys_.insert(key_);
  if (is_new) newest_.push_back(none);
  const Interval own = interval_of(store_, record);
  const Interval hull = is_new ? own : intervals_[newest_[key]].all_so_far;
  const bool lies_beyond_all = own.from > hull.to || own.to < hull.from;
  for (std::uint32_t at = newest_[key]; at != none && !lies_beyond_all; at = intervals_[at].previous) {
    const Interval other = intervals_[at].interval;
    if (own.from > other.to || other.from > own.to) continue;
    return fmt::format("{} has two intervals in one request that both cover {}", key_text(),
                       printed(Datum::of_number(std::max(own.from, other.from)), date_type));
  }
  intervals_.push_back({own,
                        std::exchange(newest_[key], static_cast<std::uint32_t>(intervals_.size())),
                        {std::min(hull.from, own.from), std::max(hull.to, own.to)}});
  return std::nullopt;
}

void RepeatedKeys::check(PackageRun& run) {
  for (const Row& row : run.results()) {
    if (is_reversal(row.mode) || row.mode == RecordMode::deletion) continue;
    if (const std::optional<std::string> cause = conflict(row.record)) run.stack_origin(row.number, row.origin, *cause);
  }
  run.settle();
}

}  // namespace bwchain
