#include "runtime/store/cube.h"

#include <limits>

#include "compiler/program/values.h"
#include "runtime/store/totals.h"

namespace bwchain {
namespace {

/// Adds records up. A `D` record, which only `delete` writes, ends the row.
class CubeFold final : public Fold {
 public:
  explicit CubeFold(const Object& cube) : cube_(cube), in_place_(cube.schema) {
    for (const Field& field : cube.schema.fields()) {
      if (!field.is_key()) figures_.push_back(&field);
      has_extremes_ |= field.aggregation == Aggregation::min || field.aggregation == Aggregation::max;
    }
  }

  Result apply(const char* old, std::span<const Step> steps, Arena& arena) const override {
    for (std::size_t i = steps.size(); i-- > 0;) {
      if (record_mode(steps[i].record) != RecordMode::deletion) continue;
      old = nullptr;
      steps = steps.subspan(i + 1);
      break;
    }
    if (!old && steps.empty()) return {};
    const char* row = old ? old : steps.front().record;
    if (!old) steps = steps.subspan(1);
    if (!steps.empty()) row = sum(row, steps, arena);
    if (!is_all_zero(row)) return {row};
    // A minimum or maximum of zero still counts when the next record comes.
    return {has_extremes_ ? row : nullptr, true};
  }

  bool stands_alone(Step step) const override {
    return record_mode(step.record) != RecordMode::deletion && !is_all_zero(step.record);
  }

  /// Whether a part can be taken out of the totals again, exactly.
  bool can_subtract() const { return !has_extremes_ && !std::ranges::contains(figures_, float_type, &Field::type); }

 private:
  bool is_all_zero(const char* row) const {
    return std::ranges::all_of(figures_,
                               [&](const Field* field) { return is_initial(read_field(*field, row), field->type); });
  }

  const char* sum(const char* first, std::span<const Step> steps, Arena& arena) const {
    char* const row = copy_record(first, arena);
    while (!steps.empty() && in_place_.combine(row, steps.front().record)) steps = steps.subspan(1);
    if (steps.empty()) return row;

    // A running total may leave its type's range and come back.
    const Schema& schema = cube_.schema;
    std::vector<Datum> totals(schema.size());
    decode_record(schema, {row}, totals);
    for (const Field* field : figures_) {
      Datum& total = totals[schema.index_of(*field)];
      for (const Step& step : steps) combine(*field, total, read_field(*field, step.record));
      check_total(cube_, *field, total, row);
    }
    return encode_record(schema, totals, arena);
  }

  const Object& cube_;
  InPlaceTotals in_place_;
  std::vector<const Field*> figures_;
  bool has_extremes_ = false;
};

std::vector<std::vector<Part>> by_contribution(const std::vector<Part>& parts) {
  std::map<std::pair<std::string, Selection>, std::vector<Part>> groups;
  for (const Part& part : parts) groups[{part.contributor, part.selection}].push_back(part);
  std::vector<std::vector<Part>> contributions;
  contributions.reserve(groups.size());
  for (auto& [whose, group] : groups) contributions.push_back(std::move(group));
  return contributions;
}

void add_standing(std::vector<Part>& standing, std::span<const Part> parts) {
  for (const Part& part : parts) {
    if (part.takes_back) {
      std::erase_if(standing,
                    [&](const Part& p) { return p.contributor == part.contributor && p.selection == part.selection; });
    } else {
      standing.push_back(part);
    }
  }
}

/// The parts of the activations up to `number` that have not been taken back, oldest first.
std::vector<Part> standing_parts(const ObjectState& state,
                                 std::int64_t number = std::numeric_limits<std::int64_t>::max()) {
  std::vector<const Request*> posted;
  for (const auto& request : state.requests) {
    if (request->activation != 0 && request->activation <= number && !request->is_purged)
      posted.push_back(request.get());
  }
  std::ranges::stable_sort(posted, {}, &Request::activation);
  std::vector<Part> standing = state.compressed;
  for (const Request* request : posted) add_standing(standing, request->parts);
  return standing;
}

}  // namespace

std::vector<Part> parts_to_stand(const ObjectState& state) {
  std::vector<Part> parts = standing_parts(state);
  for (const auto& request : state.requests) {
    if (request->activation != 0 || request->parts.empty()) continue;
    const Part& own = request->parts.front();
    if (request->is_complete) std::erase_if(parts, [&](const Part& p) { return own.replaces(p); });
    parts.push_back(own);
  }
  return parts;
}

Part Cube::folded(std::span<const Part> parts, const std::function<bool(char*)>& finish) {
  const KeyedTable totals = update_table({}, records_of(parts), CubeFold(cube_), false, space_, workers_).table;
  RecordWriter writer(space_);
  Arena arena;
  const auto write = [&](const char* record) {
    char* const copy = copy_record(record, arena);
    set_record_mode(copy, RecordMode::additive);
    if (finish(copy)) writer.add(copy, record_mode(copy));
    arena.clear();
  };
  // With no layer below, each record is a row, if perhaps a hidden one.
  for (const auto& layer : totals) {
    for (const SegmentPtr& segment : layer->records) {
      for (std::size_t block = 0; block < segment->block_count(); ++block)
        for_each_record(segment->block(block), write);
    }
  }
  return {writer.finish(), parts.front().contributor, parts.front().selection};
}

KeyedUpdate Cube::post(Request& request) {
  const CubeFold fold(cube_);
  if (request.is_complete) {
    const Part load = request.parts.front();
    std::vector<Part> standing = standing_parts(state_);
    for (const std::vector<Part>& earlier : by_contribution(standing)) {
      if (!load.replaces(earlier.front())) continue;
      Part negation = folded(earlier, [&](char* record) {
        negate_key_figures(cube_.schema, record);
        return true;
      });
      negation.takes_back = true;
      request.parts.insert(request.parts.begin(), std::move(negation));
    }
    if (!fold.can_subtract()) {
      add_standing(standing, request.parts);
      return update_table({}, records_of(standing), fold, false, space_, workers_);
    }
  }
  return update_table(state_.active, records_of(request.parts), fold, false, space_, workers_);
}

std::vector<Part> Cube::deletion_of(const KeySet& keys) {
  std::vector<Part> parts;
  for (const std::vector<Part>& contribution : by_contribution(standing_parts(state_))) {
    parts.push_back(folded(contribution, [&](char* record) {
      negate_key_figures(cube_.schema, record);
      set_record_mode(record, RecordMode::deletion);
      return keys.contains(record_key(record));
    }));
  }
  return parts;
}

std::size_t Cube::compress_through(std::int64_t number) {
  const auto is_due = [&](const auto& request) {
    return request->activation != 0 && request->activation <= number && !request->is_purged;
  };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(state_.requests, is_due));
  if (count == 0) return 0;
  std::vector<Part> compressed;
  for (const std::vector<Part>& contribution : by_contribution(standing_parts(state_, number))) {
    compressed.push_back(folded(contribution, [](char*) { return true; }));
  }
  state_.compressed = std::move(compressed);
  for (auto& request : state_.requests) {
    if (is_due(request)) ObjectState::edit(request).purge();
  }
  for (auto& activation : state_.activations) {
    if (activation->number <= number && !activation->is_purged) ObjectState::edit(activation).purge();
  }
  return count;
}

}  // namespace bwchain
