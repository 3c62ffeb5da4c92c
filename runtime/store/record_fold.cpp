#include "runtime/store/record_fold.h"

#include "compiler/program/values.h"
#include "runtime/store/totals.h"

namespace bwchain {
namespace {

bool takes_away(RecordMode mode) { return is_reversal(mode) || mode == RecordMode::deletion; }

}  // namespace

std::uint32_t writer_bit(ObjectState& state, std::string_view source) {
  // As many as the hidden field has bits for.
  constexpr std::ptrdiff_t most_writers = 29;
  const std::ptrdiff_t place = std::ranges::find(state.writers, source) - state.writers.begin();
  if (place >= most_writers) throw ProcessError("a store may be written by {} transformations", most_writers - 1);
  if (place == std::ssize(state.writers)) state.writers.emplace_back(source);
  return 1U << place;
}

/// One key's row while its records are applied, field by field.
class RecordFold::KeyHistory {
 public:
  KeyHistory(const RecordFold& fold, const char* old, const char* keyed)
      : fold_(fold), schema_(fold.store_.schema), values_(reused_values()), exists_(old != nullptr) {
    values_.assign(schema_.size(), Datum{});
    if (old) decode_record(schema_, {old}, values_);
    for (const std::uint32_t key : schema_.keys()) values_[key] = read_field(schema_[key], keyed);
  }

  void apply(const Rule& rule, const char* record) {
    settle(&rule);
    const RecordMode mode = record_mode(record);
    if (rule.removes_unless_sent) {
      unless_sent_ = &rule;
    } else if (mode == RecordMode::deletion || (mode == RecordMode::reverse && rule.combined.empty())) {
      remove();
    } else if (mode == RecordMode::before && rule.combined.empty()) {
      leaving_ = &rule;
    } else {
      if (!rule.combined.empty()) add(rule, record);
      if (!is_reversal(mode)) {
        for (const std::uint32_t field : rule.overwritten) values_[field] = read_field(schema_[field], record);
      }
      writers() |= rule.writer;
      exists_ = true;
      leaving_ = nullptr;
    }
  }

  const char* finish(const char* keyed, Arena& arena) {
    settle(nullptr);
    if (has_summed_) settle_totals();
    if (!exists_) return nullptr;
    if (has_summed_) {
      for (const Field& field : schema_.fields())
        check_total(fold_.store_, field, values_[schema_.index_of(field)], keyed);
    }
    return encode_record(schema_, values_, arena);
  }

 private:
  static std::vector<Datum>& reused_values() {
    thread_local std::vector<Datum> values;
    return values;
  }

  Int128& writers() { return values_[schema_.index_of(*fold_.store_.writers)].number; }

  void remove() {
    for (const Field& field : schema_.fields()) {
      if (!field.is_key()) values_[schema_.index_of(field)] = {};
    }
    exists_ = false;
    leaving_ = replacing_ = nullptr;
  }

  /// Carries out what was waiting to see whether `next` would call it off.
  void settle(const Rule* next) {
    const Rule* const snapshot = std::exchange(unless_sent_, nullptr);
    if (snapshot && (!next || next->request != snapshot->request)) remove();
    if (!leaving_ || (next && next->writer == leaving_->writer)) return;
    for (const std::uint32_t field : leaving_->overwritten) values_[field] = {};
    writers() &= ~Int128{std::exchange(leaving_, nullptr)->writer};
    if (!fold_.is_shared_ || writers() == 0) remove();
  }

  void add(const Rule& rule, const char* record) {
    const bool starts_afresh = rule.replaces_totals && (!replacing_ || replacing_->request != rule.request);
    for (const std::uint32_t index : rule.combined) {
      const Field& field = schema_[index];
      const Datum value = read_field(field, record);
      const bool has_none_yet =
          field.aggregation != Aggregation::sum && (writers() & fold_.writers_of_field_[index]) == 0;
      if (starts_afresh || has_none_yet) {
        values_[index] = value;
      } else {
        combine(field, values_[index], value);
      }
    }
    // A complete load does not take back the one before, so it counts its records apart from the row.
    if (starts_afresh) load_feeds_ = 0;
    if (rule.replaces_totals) replacing_ = &rule;
    (rule.replaces_totals ? load_feeds_ : feeds()) += read_field(*fold_.store_.feeds, record).number;
    has_summed_ = true;
  }

  Int128& feeds() { return values_[schema_.index_of(*fold_.store_.feeds)].number; }

  void settle_totals() {
    const bool has_a_total = std::ranges::any_of(schema_.fields(), [&](const Field& field) {
      return field.aggregation == Aggregation::sum && !is_initial(values_[schema_.index_of(field)], field.type);
    });
    if (has_a_total) return;
    writers() &= ~Int128{fold_.summing_writers_ | (replacing_ && load_feeds_ == 0 ? replacing_->writer : 0)};
    if (writers() == 0) remove();
  }

  const RecordFold& fold_;
  const Schema& schema_;
  std::vector<Datum>& values_;
  bool exists_;
  bool has_summed_ = false;
  const Rule* leaving_ = nullptr;      ///< Its last record was a before image.
  const Rule* unless_sent_ = nullptr;  ///< A snapshot that has not sent the key so far.
  const Rule* replacing_ = nullptr;    ///< The complete load whose totals the row has.
  Int128 load_feeds_ = 0;
};

RecordFold::RecordFold(const Object& store, ObjectState& state) : store_(store) {
  const std::uint32_t by_hand = writer_bit(state, writer_by_hand);
  // Those of other scripts count too.
  is_shared_ = state.writers.size() > 2;
  summing_writers_ = by_hand;
  writers_of_field_.assign(store.schema.size(), by_hand);
  for (const Dtp* dtp : store.incoming) {
    const std::uint32_t writer = writer_bit(state, dtp->source->name);
    is_shared_ |= dtp->source != store.incoming.front()->source;
    if (dtp->accumulates && !dtp->has_complete_loads) summing_writers_ |= writer;
    for (std::size_t field = 0; field < store.schema.size(); ++field)
      writers_of_field_[field] |= dtp->writes[field] ? writer : 0;
  }
}

void RecordFold::add_rule(const Request& request, bool removes_unless_sent) {
  Rule rule{.request = request.number,
            .writer = request.writer,
            .writes_all = true,
            .removes_unless_sent = removes_unless_sent};
  for (const Field& field : store_.schema.fields()) {
    if (field.is_key() || field.hidden) continue;
    if (std::ranges::contains(request.written_fields, field.name)) {
      (field.aggregation == Aggregation::overwrite ? rule.overwritten : rule.combined)
          .push_back(store_.schema.index_of(field));
    } else {
      rule.writes_all = false;
    }
  }
  rule.replaces_totals = request.replaces_totals;
  only_replaces_rows_ &= rule.writes_all && rule.combined.empty() && !is_shared_;
  rules_.push_back(std::move(rule));
}

void RecordFold::add_whole_rows() { rules_.emplace_back(); }

Fold::Result RecordFold::apply(const char* old, std::span<const Step> steps, Arena& arena) const {
  if (only_replaces_rows_) {
    const Step last = steps.back();
    return {rules_[last.input].removes_unless_sent || takes_away(record_mode(last.record)) ? nullptr : last.record};
  }
  KeyHistory history(*this, old, steps.front().record);
  for (const Step& step : steps) history.apply(rules_[step.input], step.record);
  return {history.finish(steps.front().record, arena)};
}

bool RecordFold::stands_alone(Step step) const {
  const Rule& rule = rules_[step.input];
  return rule.combined.empty() && !rule.removes_unless_sent && !takes_away(record_mode(step.record));
}

bool RecordFold::is_visible_change(const char* old, const char* row) const {
  const std::string_view before = record_data(old);
  const std::string_view after = record_data(row);
  const Field& last_hidden = store_.feeds ? *store_.feeds : *store_.writers;
  const std::size_t start = store_.writers->offset;
  const std::size_t end = last_hidden.offset + last_hidden.width;
  return before.substr(0, start) != after.substr(0, start) || before.substr(end) != after.substr(end);
}

}  // namespace bwchain
