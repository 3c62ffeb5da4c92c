#include <ranges>

#include "runtime/process/selection.h"
#include "runtime/process/verbs.h"
#include "runtime/store/cube.h"
#include "runtime/store/deliveries.h"
#include "runtime/store/record_log.h"
#include "runtime/store/stored_tables.h"

namespace bwchain {
namespace {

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
    rows.for_each([&](const Row& row) {
      if (match == matches.rows + matches.count || match->number != row.number) {
        writer.add(row.record, row.mode);
        return;
      }
      const char* const changed = (match++)->record;
      if (deletes_) return;
      const Field* mode_field = source.mode_field ? &schema[source.schema.index_of(*source.mode_field)] : nullptr;
      writer.add(changed, mode_field ? static_cast<RecordMode>(read_field(*mode_field, changed).number) : row.mode);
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
    std::int64_t fetched = 0;
    for (const Dtp* dtp : store_.outgoing)
      fetched = std::max(fetched, position_of(*dtp, *step_.transaction->get(*dtp->target)));
    for (const Transaction::ForeignDtp& dtp : step_.transaction->foreign_dtps(store_))
      fetched = std::max(fetched, dtp.position);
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
