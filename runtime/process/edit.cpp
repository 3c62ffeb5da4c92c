#include <fmt/ranges.h>

#include <ranges>

#include "compiler/program/modes.h"
#include "runtime/process/selection.h"
#include "runtime/process/verbs.h"
#include "runtime/store/cube.h"
#include "runtime/store/deliveries.h"
#include "runtime/store/record_log.h"
#include "runtime/store/stored_tables.h"

namespace bwchain {
namespace {

/// The record without the faults of its whole row, and of the fields that have been assigned. `schema` starts with the
/// fields of its DataSource.
const char* mended(const Object& source, const Schema& schema, const char* record,
                   const std::vector<std::string>& assigned, Arena& arena) {
  std::vector<Datum> values(schema.size());
  decode_record(schema, {record}, values);
  Datum& faults = values[source.schema.index_of(*source.schema.fault_field())];
  std::vector<std::string_view> left;
  for (const auto part : std::views::split(faults.text(), '\n')) {
    const std::string_view line(part);
    const auto is_still_faulty = [&](const Field& field) {
      return line.starts_with(field.name + ": ") && !std::ranges::contains(assigned, field.name);
    };
    if (std::ranges::any_of(source.schema.fields(), is_still_faulty)) left.push_back(line);
  }
  const std::string text = fmt::format("{}", fmt::join(left, "\n"));
  faults = Datum::of_text(text);
  return encode_record(schema, values, arena);
}

class Edit {
 public:
  /// The targets of a log are locked too, so that none fetches what is being changed.
  Edit(Run& run, const Process& statement)
      : statement_(statement),
        store_(*statement.object),
        deletes_(statement.verb == Verb::delete_rows),
        step_(run, statement.options, store_.is_log() ? with_delta_targets(store_) : std::vector{&store_}),
        state_(*step_.transaction->get(store_)) {}

  void run() {
    const Table& table = *statement_.table;
    const std::size_t count = table.dtp                               ? edit_error_stack(*table.dtp)
                              : store_.kind == ObjectKind::datasource ? edit_psa()
                              : store_.is_log()                       ? delete_from_log()
                                                                      : edit_keyed();
    if (count > 0) step_.transaction->put(store_, std::move(state_));
    step_.commit(deletes_ ? "delete" : "update", table.name, count,
                 fmt::format("{} {}", grouped(count), deletes_ ? "deleted" : "changed"));
  }

 private:
  std::unique_ptr<LocalTable> matching(const ReadableTable& rows) {
    return rows_kept(step_, *statement_.kernel, rows, !deletes_);
  }

  /// The rows with the matches, which are among them in the same order, changed or left out.
  SegmentPtr rewritten(const RecordLog& rows, const LocalTable& matches, const Object& source, const Schema& schema) {
    RecordWriter writer(*step_.transaction);
    const Row* match = matches.rows;
    Arena arena;
    rows.for_each([&](const Row& row) {
      if (match == matches.rows + matches.count || match->number != row.number) {
        writer.add(row.record, row.mode);
        return;
      }
      const char* changed = (match++)->record;
      if (deletes_) return;
      arena.clear();
      if (source.schema.fault_field()) changed = mended(source, schema, changed, statement_.assigned, arena);
      const Outcome<RecordMode> mode = source.mode_field ? spelt_mode(source, schema, changed) : row.mode;
      if (!mode) throw ProcessError("{}", mode.error());
      writer.add(changed, *mode);
    });
    return writer.finish();
  }

  std::size_t edit_error_stack(const Dtp& dtp) {
    const auto own = state_.dtps.find(dtp.name);
    if (own == state_.dtps.end()) return 0;
    std::size_t count = 0;
    for (Part& part : own->second.errors) {
      RecordLog rows;
      rows.add(0, part.records);
      const std::unique_ptr<LocalTable> matches = matching(rows);
      if (matches->count > 0) part.records = rewritten(rows, *matches, *dtp.source, statement_.table->schema);
      count += matches->count;
    }
    std::erase_if(own->second.errors, [](const Part& part) { return part.records->row_count() == 0; });
    return count;
  }

  std::size_t edit_psa() {
    const std::int64_t fetched = fetched_by_any(step_, store_);
    std::size_t edited = 0;
    std::size_t too_late = 0;
    for (auto& shared : state_.requests) {
      RecordLog rows;
      rows.add(*shared);
      const std::unique_ptr<LocalTable> matches = matching(rows);
      (shared->number > fetched ? edited : too_late) += matches->count;
      if (matches->count == 0 || shared->number <= fetched) continue;
      Request& request = ObjectState::edit(shared);
      request.parts.resize(1);
      request.parts.front().records = rewritten(rows, *matches, store_, store_.schema);
      request.rows = static_cast<std::int64_t>(request.parts.front().records->row_count());
    }
    if (too_late == 0) return edited;
    const std::string why =
        fmt::format("{} in requests that a DTP has fetched; roll its target back first, or send a correction",
                    counted(too_late, "matching record"));
    if (edited == 0) throw ProcessError("it cannot change {}", why);
    step_.run.reporter.warning(fmt::format("{} keeps {}", store_.name, why));
    return edited;
  }

  /// The rows stay for the DTPs that have yet to fetch them, and their reversals follow.
  std::size_t delete_from_log() {
    const std::unique_ptr<LocalTable> matches = matching(*open_stored(store_.content(), state_));
    if (matches->count == 0) return 0;
    if (!store_.outgoing.empty() && std::ranges::any_of(store_.incoming, &Dtp::has_complete_loads)) {
      throw ProcessError(
          "its complete loads replace one another in its targets, so single rows cannot be taken back; roll the load "
          "back, or load again");
    }
    for (const Dtp* dtp : store_.outgoing) {
      for (const Field& field : dtp->target->schema.fields()) {
        const bool is_irreversible = field.aggregation == Aggregation::min || field.aggregation == Aggregation::max;
        if (dtp->full || !is_irreversible || !dtp->writes[dtp->target->schema.index_of(field)]) continue;
        throw ProcessError(
            "{} keeps a minimum or maximum of its rows in {}, which a deletion cannot be taken out of; roll the "
            "request back instead",
            dtp->target->name, field.name);
      }
    }
    RecordWriter reversals(*step_.transaction);
    std::vector<std::uint64_t> hidden;
    for (const Row& row : matches->all()) hidden.push_back(RecordLog::id_of(row));
    for (const Row& row : matches->all() | std::views::reverse) {
      if (row.mode == RecordMode::deletion) continue;
      const RecordMode opposite = row.mode == RecordMode::additive ? row.mode
                                  : is_reversal(row.mode)          ? RecordMode::after
                                                                   : RecordMode::reverse;
      negate_key_figures(store_.schema, reversals.add(row.record, opposite));
    }
    const std::unique_ptr<SegmentWriter> hides = step_.transaction->new_segment();
    hides->add_words(0, hidden);
    step_.add_request(
        state_, {.mode = "delete", .rows = matches->count, .parts = {{reversals.finish()}}, .hides = hides->finish()},
        *step_.transaction);
    return hidden.size();
  }

  std::size_t edit_keyed() {
    const std::shared_ptr<LocalTable> matches = matching(KeyedReader(state_.active));
    if (matches->count == 0) return 0;
    if (deletes_ && store_.kind == ObjectKind::cube) {
      KeySet keys;
      for (const Row& row : matches->all()) keys.insert(record_key(row.record));
      std::vector<Part> parts = Cube(store_, state_, *step_.transaction, step_.workers()).deletion_of(keys);
      step_.add_request(state_, {.mode = "delete", .rows = matches->count, .parts = std::move(parts)},
                        *step_.transaction);
    } else {
      // An interval is reversed, so that the key's other intervals stay.
      const RecordMode removal = store_.time_dependent ? RecordMode::reverse : RecordMode::deletion;
      for (Row& row : matches->all()) row.mode = deletes_ ? removal : RecordMode::after;
      write_by_hand(step_, store_, state_, deletes_ ? "delete" : "update", matches, nullptr);
    }
    activator(step_, store_, state_, *step_.transaction).activate_newest();
    return matches->count;
  }

  const Process& statement_;
  const Object& store_;
  const bool deletes_;
  Step step_;
  ObjectState state_;
};

}  // namespace

void edit(Run& run, const Process& statement) {
  named(statement.verb == Verb::update ? "update" : "delete", statement.table->name,
        [&] { Edit(run, statement).run(); });
}

}  // namespace bwchain
