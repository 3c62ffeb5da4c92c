#include "runtime/erp/changes.h"
#include "runtime/erp/queues.h"
#include "runtime/io/file_glob.h"
#include "runtime/io/formats.h"
#include "runtime/process/endpoints.h"
#include "runtime/process/erp/verbs.h"
#include "runtime/process/selection.h"

namespace bwchain {
namespace {

std::vector<const Object*> extractors_on(const Object& table) {
  std::vector<const Object*> found;
  std::ranges::copy_if(table.system->parts, std::back_inserter(found), [&](const Object* part) {
    return part->capture.method != Capture::Method::none && std::ranges::contains(part->reads, &table);
  });
  return found;
}

std::vector<const Object*> with_extractors(const Object& table) {
  std::vector<const Object*> objects = extractors_on(table);
  objects.push_back(&table);
  return objects;
}

/// A table's list of extractors is copied to mirrors, so it has no system in its names.
std::string name_in_system(const Object& part) { return part.name.substr(part.system->name.size() + 1); }

SegmentPtr selected(Step& step, Evaluator& evaluator, const Object& extractor) {
  const Table& content = extractor.content();
  return as_extracted(evaluator.query(*content.query), content.schema, extractor, *step.transaction, step.workers());
}

/// A table of the rows, whose keys must differ.
KeyedTable keyed(Step& step, const Object& extractor, const SegmentPtr& rows) {
  KeyedUpdate table = replace_rows({}, {rows}, *step.transaction, step.workers());
  if (table.repeated == 0) return std::move(table.table);
  throw ProcessError("the select of {} gives {} with the key of another; mark more of its columns with `key`",
                     extractor.name, counted(table.repeated, "row"));
}

class Posting {
 public:
  Posting(Run& run, const Process& statement)
      : statement_(statement),
        table_(*statement.object),
        step_(run, statement.options, with_extractors(table_)),
        state_(*step_.transaction->get(table_)) {}

  void run(std::string_view verb) {
    require_existing(step_, *table_.system);
    note_extractors();
    update_ = replace_rows(state_.active, records(), *step_.transaction, step_.workers());
    const std::size_t changes = update_.added + update_.changed + update_.removed;
    if (changes == 0) return step_.log(verb, table_.name, 0, "nothing changes");
    for (const Object* extractor : extractors_on(table_)) capture(*extractor);
    state_.active = merge_layers(update_.table, *step_.transaction, step_.workers());
    ++state_.last_batch;
    step_.transaction->put(table_, std::move(state_));
    step_.commit(verb, table_.name, changes,
                 fmt::format("{} new, {} changed, {} deleted", grouped(update_.added), grouped(update_.changed),
                             grouped(update_.removed)));
  }

 private:
  /// Another script, or an earlier version of this one, may have an extractor that this posting would pass by.
  void note_extractors() {
    std::vector<std::string> names;
    for (const Object* extractor : extractors_on(table_)) names.push_back(name_in_system(*extractor));
    for (const std::string& earlier : state_.writers) {
      if (std::ranges::contains(names, earlier) || step_.flag("force")) continue;
      throw ProcessError(
          "the extractor {} has captured its postings, and would miss this one, because the script no longer has it. "
          "If it is gone for good, post once with `force: true`",
          earlier);
    }
    state_.writers = std::move(names);
  }

  std::vector<SegmentPtr> records() {
    if (statement_.endpoint.format != Endpoint::Format::push) return read_source();
    RecordWriter writer(*step_.transaction);
    for (const char* record : statement_.records) writer.add(record, RecordMode::after);
    if (statement_.kernel) {
      const bool deletes = statement_.verb == Verb::delete_rows;
      const auto matches = rows_kept(step_, *statement_.kernel, KeyedReader(state_.active), !deletes);
      for (const Row& row : matches->all()) writer.add(row.record, deletes ? RecordMode::deletion : RecordMode::after);
    }
    return {writer.finish()};
  }

  std::vector<SegmentPtr> read_source() {
    const Endpoint& source = statement_.endpoint;
    const FileOptions options = file_options(step_, source);
    std::vector<SegmentPtr> records;
    const auto read = [&](const auto& reader) {
      const std::unique_ptr<SegmentWriter> writer = step_.transaction->new_segment();
      reader(Reading{table_.schema, step_.workers(), *writer});
      records.push_back(writer->finish());
    };
    if (!source.is_file()) {
      read([&](const Reading& reading) { read_sql(sql_table(step_, source), options, {}, reading); });
      return records;
    }
    for (const std::filesystem::path& file : matching_files(path_of(step_, source)))
      read([&](const Reading& reading) { read_file(source.format, shown(file), options, reading); });
    if (records.empty()) throw ProcessError("there is no file {}", shown(path_of(step_, source)).string());
    return records;
  }

  void capture(const Object& extractor) {
    const KeyedUpdate change = extractor.capture.table ? update_ : change_of_select(extractor);
    const std::size_t changes = change.added + change.changed + change.removed;
    if (changes == 0) return;
    const Schema& schema = extractor.capture.table ? table_.schema : extractor.schema;
    const SegmentPtr records = as_delta(images_of(change), schema, extractor, *step_.transaction, step_.workers());
    ObjectState state = *step_.transaction->get(extractor);
    collect_leftovers(extractor, state, *step_.transaction, step_.run.clock.now());
    add_posting(extractor, state, records, extractor.delta == DeltaKind::abr ? changes : records->row_count(),
                step_.run.clock.now());
    step_.transaction->put(extractor, std::move(state));
  }

  /// Runs the select before and after the posting; where that is enough, with only the changed rows in the table.
  KeyedUpdate change_of_select(const Object& extractor) {
    const bool is_row_by_row = std::ranges::contains(extractor.capture.row_by_row, &table_);
    const SegmentPtr before = select_with(extractor, is_row_by_row ? changed_rows(true) : state_.active);
    const SegmentPtr after = select_with(extractor, is_row_by_row ? changed_rows(false) : update_.table);
    keyed(step_, extractor, after);
    RecordWriter removals(*step_.transaction);
    log_of({&before, 1}).for_each([&](const Row& row) { removals.add(row.record, RecordMode::deletion); });
    return replace_rows(keyed(step_, extractor, before), {removals.finish(), after}, *step_.transaction,
                        step_.workers());
  }

  KeyedTable changed_rows(bool as_before) {
    RecordWriter rows(*step_.transaction);
    images_of(update_)->for_each([&](const Row& image) {
      if (is_reversal(image.mode) == as_before) rows.add(image.record, RecordMode::after);
    });
    return replace_rows({}, {rows.finish()}, *step_.transaction, step_.workers()).table;
  }

  SegmentPtr select_with(const Object& extractor, KeyedTable rows) {
    if (row_count(rows) == 0 && std::ranges::contains(extractor.capture.row_by_row, &table_))
      return MemorySpace().new_segment()->finish();
    ScratchTransaction supposed(*step_.transaction);
    supposed.put(table_, {.active = std::move(rows)});
    Evaluator evaluator(step_.run.kernels, supposed, nullptr);
    return selected(step_, evaluator, extractor);
  }

  const Process& statement_;
  const Object& table_;
  Step step_;
  ObjectState state_;
  KeyedUpdate update_;
};

}  // namespace

void post(Run& run, const Process& statement) {
  const std::string_view verb = statement.verb == Verb::post     ? "post"
                                : statement.verb == Verb::update ? "update"
                                                                 : "delete";
  named(verb, statement.object->name, [&] { Posting(run, statement).run(verb); });
}

void make_known_to_tables(Run& run, const Object& extractor) {
  if (extractor.capture.method == Capture::Method::none) return;
  const Arguments no_options;
  const std::string name = name_in_system(extractor);
  for (const Object* table : extractor.reads) {
    if (std::ranges::contains(Step(run, no_options, {}).transaction->get(*table)->writers, name)) continue;
    const Step step(run, no_options, {table});
    ObjectState state = *step.transaction->get(*table);
    state.writers.push_back(name);
    step.transaction->put(*table, std::move(state));
    step.transaction->commit();
  }
}

SegmentPtr present_rows(Step& step, const Object& extractor) {
  if (const Object* table = extractor.capture.table) {
    return as_extracted(step.evaluator.read(table->content()), table->schema, extractor, *step.transaction,
                        step.workers());
  }
  SegmentPtr rows = selected(step, step.evaluator, extractor);
  keyed(step, extractor, rows);
  return rows;
}

}  // namespace bwchain
