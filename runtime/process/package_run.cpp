#include "runtime/process/package_run.h"

#include "compiler/program/values.h"
#include "runtime/process/hand_over.h"

namespace bwchain {
namespace {

/// The modes that each kind of DataSource sends, by `DeltaKind`, with a blank for the after image.
constexpr std::pair<std::string_view, std::string_view> modes_sent[] = {
    {"full", " N"}, {"new", " N"}, {"abr", " NXR"}, {"aim", " ND"}, {"add", " NA"}};

void open_dated_tables(Evaluator& evaluator, const ir::Function& kernel) {
  ir::walk(kernel.body, [&](const ir::Node& node) {
    const bool is_dated = node.access && node.access->method == Access::Method::by_date;
    if (is_dated && node.access->table->object && node.access->table->object->is_stored()) evaluator.open(*node.access);
  });
}

bool any_stage(const Dtp& dtp, bool Transformation::Stage::* trait) {
  return std::ranges::any_of(dtp.path,
                             [&](const Transformation* step) { return std::ranges::any_of(step->stages, trait); });
}

}  // namespace

Stages::Stages(Evaluator& evaluator, const TransferOrder& order, std::size_t rows) {
  // Both keep one core busy, and a large transfer would wait for one after the other.
  constexpr std::size_t large = 50'000;
  evaluator.environment.workers.run(rows >= large ? 2 : 1, [&](std::size_t task, unsigned) {
    if (task == 0) return compile(evaluator, order, rows);
    for (const Transformation* step : order.dtp.path) {
      for (const Transformation::Stage& stage : step->stages) open_dated_tables(evaluator, *stage.kernel);
    }
  });
}

void Stages::compile(Evaluator& evaluator, const TransferOrder& order, std::size_t rows) {
  if (order.filter) filter = &evaluator.compile(*order.filter, rows);
  for (const TransferOrder::Exclusion& exclusion : order.exclusions)
    exclusions.push_back(&evaluator.compile(*exclusion.kernel, rows));
  for (const Transformation* step : order.dtp.path) {
    for (const Transformation::Stage& stage : step->stages) {
      const ir::Function& kernel = *stage.kernel;
      stages.push_back({&evaluator.compile(kernel, rows), stage,
                        stage.makes_rows ? kernel.result_schema() : kernel.package_schema()});
    }
  }
  if (const ir::Function* check = order.dtp.target->write_check) {
    stages.push_back({&evaluator.compile(*check, rows), {.name = "checks"}, check->package_schema()});
  }
}

bool sees_packages(const Dtp& dtp) { return any_stage(dtp, &Transformation::Stage::sees_package) || keeps_data(dtp); }
bool keeps_data(const Dtp& dtp) { return any_stage(dtp, &Transformation::Stage::keeps_data); }

PackageRun::PackageRun(Evaluator& evaluator, const TransferOrder& order, const Stages& stages, KeptTables& kept)
    : order_(order),
      dtp_(order.dtp),
      stages_(stages),
      sees_packages_(sees_packages(dtp_)),
      keeps_data_(keeps_data(dtp_)),
      walks_groups_(dtp_.path.front()->walks_groups),
      machine_(evaluator, routine_memory_limit()) {
  machine_.kept = &kept;
  tables_.emplace_back(&machine_.budget);
  for (const Stages::Stage& stage : stages.stages) {
    if (stage.traits.makes_rows) tables_.emplace_back(&machine_.budget);
  }
}

void PackageRun::start(const Package& package) {
  package_ = &package;
  fates_.assign(package.rows.size(), Fate::goes_on);
  messages_.clear();
  stacked_groups_.clear();
  filtered_ = 0;
  extract();
  if (!dtp_.stable_fields.empty()) check_pairs();
  machine_.set_source(records_, package.groups);
  if (stages_.filter || !stages_.exclusions.empty()) filter();
}

void PackageRun::extract() {
  const Object& source = *dtp_.source;
  const bool is_sent = source.kind == ObjectKind::datasource;
  const auto& [kind, modes] = modes_sent[std::to_underlying(source.delta)];
  const Field* faults = source.schema.fault_field();
  records_ = package_->rows;
  true_values_.clear();
  for (std::uint32_t i = 0; i < records_.size(); ++i) {
    Row& record = records_[i];
    record.number = i;
    if (const std::string_view text = faults ? read_field(*faults, record).text() : ""; !text.empty()) {
      std::string message(text);
      while (message.contains('\n')) message.replace(message.find('\n'), 1, "; ");
      stack(i, Fate::faulty, message);
    } else if (is_sent && record.mode != RecordMode::after && !modes.contains(static_cast<char>(record.mode))) {
      stack(i, Fate::faulty,
            fmt::format("{} is declared `delta = {}`, which does not send the record mode {}", source.name, kind,
                        static_cast<char>(record.mode)));
    } else if (is_sent ? source.delta == DeltaKind::add : source.kind == ObjectKind::cube && !dtp_.full) {
      record.mode = RecordMode::additive;
    } else if (is_reversal(record.mode) && order_.delivery.is_negated) {
      char* const copy = copy_record(record.record, true_values_);
      negate_key_figures(source.schema, copy);
      record.record = copy;
    }
  }
}

void PackageRun::check_pairs() {
  const Schema& schema = dtp_.source->schema;
  for (std::size_t i = 1; i < records_.size(); ++i) {
    if (!is_pair(schema, records_[i - 1], records_[i])) continue;
    for (const std::uint32_t index : dtp_.stable_fields) {
      const Field& field = schema[index];
      const Datum before = read_field(field, records_[i - 1]);
      const Datum after = read_field(field, records_[i]);
      if (compare(before, after, field.type) == 0) continue;
      const std::string message =
          fmt::format("{}: {} is assumed stable, but changes from `{}` to `{}`", dtp_.last_step().span.place(),
                      field.name, printed(before, field.type), printed(after, field.type));
      stack(i - 1, Fate::held_back, message);
      stack(i, Fate::faulty, message);
    }
  }
}

void PackageRun::fill(LocalTable& table) {
  table.clear();
  table.add(records_);
  if (filtered_ > 0 || !messages_.empty())
    table.remove_if([&](const Row& row) { return fates_[row.number] != Fate::goes_on; });
}

bool PackageRun::run(const Kernel& kernel, LocalTable& package, LocalTable* result,
                     const Transformation::Stage* stage) {
  machine_.faults.clear();
  std::optional<HandOver> hand_over;
  if (stage && stage->abap) hand_over.emplace(dtp_, *stage, package);
  machine_.run(kernel, &package, result);
  if (hand_over) hand_over->take_back(result ? *result : package, machine_.faults);
  for (const Machine::Fault& fault : machine_.faults) stack_origin(fault.source_record, fault.origin, fault.message);
  return machine_.faults.empty();
}

void PackageRun::filter() {
  LocalTable& table = tables_.front();
  if (stages_.filter) {
    fill(table);
    run(*stages_.filter, table, nullptr);
    std::ranges::replace(fates_, Fate::goes_on, Fate::filtered);
    for (const Row& row : table.all())
      fates_[row.number] = fates_[row.number] == Fate::filtered ? Fate::goes_on : fates_[row.number];
    filtered_ = static_cast<std::size_t>(std::ranges::count(fates_, Fate::filtered));
  }
  for (std::size_t i = 0; i < stages_.exclusions.size(); ++i) {
    fill(table);
    // A `D` record passes every condition on more than its key.
    table.remove_if([](const Row& row) { return row.mode == RecordMode::deletion; });
    machine_.faults.clear();
    machine_.run(*stages_.exclusions[i], &table, nullptr);
    for (const Row& row : table.all()) {
      if (std::ranges::binary_search(machine_.faults, row.number, {}, &Machine::Fault::source_record)) continue;
      throw ProcessError("{} {}", record_name(order_, package_->rows[row.number]), order_.exclusions[i].why);
    }
  }
}

void PackageRun::stack(std::size_t record, Fate fate, std::string_view message) {
  if (fates_[record] != Fate::goes_on) return;
  fates_[record] = fate;
  messages_.emplace(record, message);
  if (walks_groups_) stacked_groups_.emplace(package_->groups[record], record);
  is_settled_ = false;
}

void PackageRun::stack_origin(std::size_t record, Row::Origin origin, std::string_view message) {
  if (origin != Row::Origin::package) return stack(record, Fate::faulty, message);
  Fate fate = Fate::faulty;
  for (std::size_t i = 0; i < records_.size(); ++i) {
    if (fates_[i] == Fate::goes_on) stack(i, std::exchange(fate, Fate::held_back), message);
  }
}

void PackageRun::remove_stacked(LocalTable& table) {
  table.remove_if([&](const Row& row) { return fates_[row.number] != Fate::goes_on; });
  is_settled_ = true;
}

bool PackageRun::run_stages(const StepWatcher* watch) {
  // A routine that walks groups sees each whole or not at all.
  for (std::size_t i = 0; i < records_.size() && !stacked_groups_.empty(); ++i) {
    const auto group = stacked_groups_.find(package_->groups[i]);
    if (group != stacked_groups_.end()) stack(i, Fate::held_back, messages_.at(group->second));
  }
  is_settled_ = true;
  machine_.warnings = {};
  if (keeps_data_) machine_.kept->go_back();
  auto table = tables_.begin();
  fill(*table);
  results_ = &*table;
  if (watch) (*watch)(1, table->all());
  if (table->count == 0) return true;
  for (const Stages::Stage& stage : stages_.stages) {
    if (stage.traits.changes_rows && table == tables_.begin()) table->own_records();
    LocalTable& package = *table;
    if (stage.traits.makes_rows) (++table)->clear();
    results_ = &*table;
    if (!run(*stage.kernel, package, stage.traits.makes_rows ? results_ : nullptr, &stage.traits)) {
      if (sees_packages_ && !watch) return false;
      remove_stacked(*results_);
    }
    if (watch) (*watch)(2 + static_cast<std::size_t>(&stage - stages_.stages.data()), results_->all());
  }
  return true;
}

void PackageRun::transform() {
  // What a faulty record has done to the others is undone by starting again without it.
  while (!run_stages(nullptr)) {
    const auto faults = static_cast<std::size_t>(std::ranges::count(fates_, Fate::faulty));
    if (faults > order_.most_faults || is_settled_) return results_->clear();
  }
  // Whatever a routine has sorted, the images of a record must reach the target in their order.
  if (sees_packages_ && (dtp_.has_before_images || dtp_.has_after_images_only || walks_groups_))
    results_->stable_sort_by(&Row::number);
}

bool PackageRun::settle() {
  if (is_settled_) return false;
  if (sees_packages_) {
    transform();
  } else {
    remove_stacked(*results_);
  }
  is_settled_ = true;
  return sees_packages_;
}

void PackageRun::show_steps(const StepWatcher& watch) {
  watch(0, records_);
  // Stacked records take part again, so that each is seen up to the step that finds its fault.
  const auto outcome = std::tuple(fates_, std::exchange(messages_, {}), std::exchange(stacked_groups_, {}));
  std::ranges::replace_if(fates_, [](Fate fate) { return fate != Fate::filtered; }, Fate::goes_on);
  run_stages(&watch);
  std::tie(fates_, messages_, stacked_groups_) = outcome;
  transform();
}

}  // namespace bwchain
