#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/keyed_update.h"
#include "runtime/storage/state.h"

namespace bwchain {

/// What `insert`, `update` and `delete` go by in a store's list of writers.
constexpr std::string_view writer_by_hand = "(by hand)";

/// The bit of the transformation from `source`, which is added to the store's list if it is new there.
std::uint32_t writer_bit(ObjectState& state, std::string_view source);

/// What each record mode does to the row of a DataStore or of master data.
class RecordFold final : public Fold {
 public:
  RecordFold(const Object& store, ObjectState& state);

  /// These say what the next input is: records of a request, or keys that go unless that request has them.
  void add_records_of(const Request& request) { add_rule(request, false); }
  void add_keys_to_remove(const Request& request) { add_rule(request, true); }
  /// Records that are whole rows.
  void add_whole_rows();

  Result apply(const char* old, std::span<const Step> steps, Arena& arena) const override;
  bool stands_alone(Step step) const override;
  bool holds_records(std::size_t input) const override { return !rules_[input].removes_unless_sent; }
  bool is_visible_change(const char* old, const char* row) const override;

  bool combines() const {
    return std::ranges::any_of(rules_, [](const Rule& rule) { return !rule.combined.empty(); });
  }

 private:
  struct Rule {
    std::int64_t request = 0;
    std::uint32_t writer = 0;
    std::vector<std::uint32_t> overwritten;
    std::vector<std::uint32_t> combined;
    bool writes_all = false;
    bool replaces_totals = false;
    bool removes_unless_sent = false;
  };
  class KeyHistory;

  void add_rule(const Request& request, bool removes_unless_sent);

  const Object& store_;
  std::vector<Rule> rules_;
  bool is_shared_ = false;  ///< Several transformations write the store.
  bool only_replaces_rows_ = true;
  std::uint32_t summing_writers_ = 0;
  std::vector<std::uint32_t> writers_of_field_;
};

}  // namespace bwchain
