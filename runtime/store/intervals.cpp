#include "runtime/store/intervals.h"

#include <ranges>

#include "compiler/program/values.h"
#include "runtime/store/record_log.h"
#include "runtime/table/local_table.h"

namespace bwchain {
namespace {

constexpr auto first_day = static_cast<std::int32_t>(Date::year_1000);
constexpr auto last_day = static_cast<std::int32_t>(Date::last);

std::uint32_t date_from_of(const Object& characteristic) { return characteristic.schema.keys().back(); }

/// The attributes that a request writes.
struct Written {
  std::vector<std::uint32_t> dated;
  std::vector<std::uint32_t> undated;
  bool has_dates = false;
  bool is_by_hand = false;
};

Written written_by(const Object& characteristic, const Request& request) {
  const Schema& schema = characteristic.schema;
  Written written{.has_dates = std::ranges::contains(request.written_fields, "date_from"),
                  .is_by_hand = request.dtp.empty()};
  for (std::uint32_t field = date_from_of(characteristic) + 2; field < schema.size(); ++field) {
    if (std::ranges::contains(request.written_fields, schema[field].name)) {
      (schema[field].time_dependent ? written.dated : written.undated).push_back(field);
    }
  }
  return written;
}

/// One key's intervals, in order, each as the values of a row.
class Timeline {
 public:
  Timeline(const Object& characteristic, const KeyedReader& active)
      : characteristic_(characteristic),
        schema_(characteristic.schema),
        active_(active),
        from_(date_from_of(characteristic)) {}

  /// Starts with the rows that the record's key has, and writes a `D` record for each.
  void open(const char* record, BlockBuffer& out) {
    arena_.clear();
    values_.clear();
    blank_.assign(schema_.size(), Datum{});
    for (std::uint32_t key = 0; key < from_; ++key) blank_[key] = read_field(schema_[key], record);
    blank_[from_] = Datum::of_number(first_day);
    blank_[from_ + 1] = Datum::of_number(last_day);
    if (active_.row_count() == 0) return;

    char* const probe = encode_record(schema_, blank_, arena_);
    while (const char* const row = active_.row(record_key(probe))) {
      set_record_mode(out.add(record_bytes(row)), RecordMode::deletion);
      values_.resize(values_.size() + schema_.size());
      decode_record(schema_, {row}, at(count() - 1));
      write_number(schema_[from_], probe, Datum::of_number(at(count() - 1)[from_ + 1].number + 1));
    }
  }

  /// The key's records of one request. What is taken back goes first, so that it cannot wipe an interval which another
  /// record has taken over.
  void apply(std::span<const Row> rows, const Written& written) {
    removals_.clear();
    rest_.clear();
    for (const Row& row : rows) {
      if (!is_reversal(row.mode)) {
        rest_.push_back(&row);
        continue;
      }
      const auto image = std::ranges::find_last_if(rest_, [&](const Row* earlier) {
        return earlier->mode != RecordMode::deletion && record_key(earlier->record) == record_key(row.record);
      });
      if (image.empty()) {
        removals_.push_back(&row);
      } else {
        rest_.erase(image.begin());
      }
    }
    const bool removes_every_interval = removals_.size() >= count();
    for (const Row* row : removals_) apply(*row, written);
    if (!removals_.empty() && !values_.empty()) close_gaps(written, !written.is_by_hand || removes_every_interval);
    // Intervals that lie apart may be taken in any order, and each goes in fastest at the end.
    const auto interval = [&](const Row* row) { return interval_of(characteristic_, row->record); };
    const auto comes_too_early = [&](const Row* a, const Row* b) {
      return interval(b).to >= interval(a).from || a->mode == RecordMode::deletion || b->mode == RecordMode::deletion;
    };
    if (written.undated.empty() && std::ranges::adjacent_find(rest_, comes_too_early) == rest_.end())
      std::ranges::reverse(rest_);
    for (const Row* row : rest_) apply(*row, written);
  }

  void apply(const Row& row, const Written& written) {
    const bool removes = is_reversal(row.mode) || row.mode == RecordMode::deletion;
    if (removes && values_.empty()) return;
    if (values_.empty()) values_ = blank_;
    Interval interval = interval_of(characteristic_, row.record);
    if (row.mode == RecordMode::deletion) {
      if (is_initial(read_field(schema_[from_], row.record), date_type)) return values_.clear();
      // A `D` record has no end, and means the interval that starts there.
      interval.to = static_cast<std::int32_t>(at(containing(interval.from))[from_ + 1].number);
    }
    const auto value_of = [&](std::uint32_t field) {
      return removes ? Datum{} : read_field(schema_[field], row.record);
    };
    if (!written.dated.empty()) {
      const std::size_t first = split_before(interval.from);
      const std::size_t end = interval.to == last_day ? count() : split_before(interval.to + 1);
      for (std::size_t i = first; i < end; ++i) {
        for (const std::uint32_t field : written.dated) at(i)[field] = value_of(field);
      }
      join_equal(first, end);
    }
    if (!removes || !written.has_dates) {
      for (std::size_t i = 0; i < count(); ++i) {
        for (const std::uint32_t field : written.undated) at(i)[field] = value_of(field);
      }
    }
    if (row.mode == RecordMode::deletion) close_gaps(written, true);
  }

  void write(BlockBuffer& out) {
    for (std::size_t i = 0; i < count(); ++i) out.add(record_bytes(encode_record(schema_, at(i), arena_)));
  }

 private:
  std::size_t count() const { return values_.size() / schema_.size(); }
  std::span<Datum> at(std::size_t i) { return std::span(values_).subspan(i * schema_.size(), schema_.size()); }
  auto position(std::size_t i) { return values_.begin() + static_cast<std::ptrdiff_t>(i * schema_.size()); }

  std::size_t containing(std::int32_t day) {
    const auto later = std::views::iota(std::size_t{1}, count());
    return std::ranges::partition_point(later, [&](std::size_t i) { return at(i)[from_].number <= day; }) -
           later.begin();
  }

  /// The interval that starts on `day`, which is made if need be.
  std::size_t split_before(std::int32_t day) {
    const std::size_t i = containing(day);
    if (at(i)[from_].number == day) return i;
    values_.insert(position(i + 1), schema_.size(), Datum{});
    std::ranges::copy(at(i), position(i + 1));
    at(i)[from_ + 1] = Datum::of_number(day - 1);
    at(i + 1)[from_] = Datum::of_number(day);
    return i + 1;
  }

  bool agree(std::span<const Datum> left, std::span<const Datum> right) const {
    return std::ranges::all_of(schema_.fields(), [&](const Field& field) {
      const std::uint32_t index = schema_.index_of(field);
      return !field.time_dependent || compare(left[index], right[index], field.type) == 0;
    });
  }

  void join_with_previous(std::size_t i) {
    at(i - 1)[from_ + 1] = at(i)[from_ + 1];
    values_.erase(position(i), position(i + 1));
  }

  /// A new interval replaces those that it covers, but for attributes that it does not write.
  void join_equal(std::size_t first, std::size_t end) {
    for (std::size_t i = end - 1; i > first; --i) {
      if (agree(at(i - 1), at(i))) join_with_previous(i);
    }
  }

  /// A key of which nothing is left goes altogether.
  void close_gaps(const Written& written, bool may_remove_key) {
    for (std::size_t i = count() - 1; i > 0; --i) {
      if (agree(at(i), blank_) && agree(at(i - 1), blank_)) join_with_previous(i);
    }
    const bool others_have_written = std::ranges::any_of(schema_.fields(), [&](const Field& field) {
      const std::uint32_t index = schema_.index_of(field);
      return index > from_ + 1 && !std::ranges::contains(written.undated, index) &&
             !is_initial(at(0)[index], field.type);
    });
    if (may_remove_key && count() == 1 && agree(at(0), blank_) && !others_have_written) values_.clear();
  }

  const Object& characteristic_;
  const Schema& schema_;
  const KeyedReader& active_;
  std::uint32_t from_;  ///< The field `date_from`; `date_to` is the next.
  std::vector<Datum> blank_;
  std::vector<Datum> values_;
  std::vector<const Row*> removals_;
  std::vector<const Row*> rest_;
  Arena arena_;
};

}  // namespace

Interval interval_of(const Object& characteristic, const char* record) {
  const std::uint32_t from = date_from_of(characteristic);
  const auto day = [&](std::uint32_t field) {
    return static_cast<std::int32_t>(read_field(characteristic.schema[field], record).number);
  };
  return {std::max(day(from), first_day), day(from + 1) == 0 ? last_day : day(from + 1)};
}

void append_undated_key(std::string& key, const Object& characteristic, const char* record) {
  const std::size_t start = key.size();
  const Field& date = characteristic.schema[date_from_of(characteristic)];
  key.append(record_key(record)).replace(start + date.offset, date.width, date.width, '\0');
}

SegmentPtr splice_intervals(const Object& characteristic, const KeyedTable& active,
                            std::span<const Request* const> requests, SegmentSpace& space, const Workers& workers) {
  RecordLog log;
  std::map<std::int64_t, Written> written;
  for (const Request* request : requests) {
    log.add(*request);
    written[request->number] = written_by(characteristic, *request);
  }
  // Each row's number becomes that of its key, by which the rows are then brought together.
  LocalTable rows;
  rows.add_all(log);
  KeySet keys;
  std::string key;
  for (Row& row : rows.all()) {
    key.clear();
    append_undated_key(key, characteristic, row.record);
    row.number = keys.insert(key).first;
  }
  rows.stable_sort_by(&Row::number);

  constexpr std::size_t keys_per_task = 4096;
  const KeyedReader reader(active);
  const std::unique_ptr<SegmentWriter> writer = space.new_segment();
  workers.run((keys.size() + keys_per_task - 1) / keys_per_task, [&](std::size_t task, unsigned) {
    const std::span<const Row> all = rows.all();
    Timeline timeline(characteristic, reader);
    BlockBuffer out;
    auto row = std::ranges::lower_bound(all, task * keys_per_task, {}, &Row::number);
    while (row != all.end() && row->number < (task + 1) * keys_per_task) {
      timeline.open(row->record, out);
      for (const std::uint32_t number = row->number; row != all.end() && row->number == number;) {
        const auto end =
            std::find_if(row, all.end(), [&](const Row& r) { return r.number != number || r.request != row->request; });
        timeline.apply({row, end}, written.at(row->request));
        row = end;
      }
      timeline.write(out);
    }
    out.flush(*writer, task);
  });
  return writer->finish();
}

}  // namespace bwchain
