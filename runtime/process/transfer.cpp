#include "runtime/process/transfer.h"

#include "runtime/process/ordering.h"
#include "runtime/process/target_writer.h"
#include "runtime/process/trial.h"
#include "runtime/store/error_stack.h"

namespace bwchain {
namespace {

using Fate = PackageRun::Fate;

constexpr std::size_t most_faults_shown = 20;

/// What one task has found. They are put together in their order, so that no result depends on the threads.
struct Findings {
  struct Stacked {
    std::size_t place;
    std::string record;
    std::string fault;  ///< With the record's name, for the first few that are faulty.
  };

  std::size_t filtered = 0;
  std::size_t written = 0;
  std::size_t faulty = 0;
  std::vector<Stacked> stacked;
  Warnings warnings;
};

/// Ends a run early that has too many faults to succeed.
struct TooManyFaults : std::exception {};

class Transfer {
 public:
  Transfer(Step& step, SegmentSpace& space, const TransferOrder& order)
      : step_(step),
        space_(space),
        order_(order),
        dtp_(order.dtp),
        rows_(order.delivery.rows->row_count()),
        holds_back_(order.stacks_faults && dtp_.overwrites),
        checks_keys_(dtp_.target->is_master_data() && !dtp_.target->last_duplicate_wins && order.has_each_key_once),
        keeps_data_(keeps_data(dtp_)),
        takes_turns_(holds_back_ || checks_keys_ || keeps_data_),
        packages_(dtp_, *order.delivery.rows, package_size()),
        stages_(step.evaluator, order, rows_),
        kept_(order.stacks_faults || order.most_faults > 0 || order.keeps_steps),
        held_(dtp_, holds_back_ ? order.stacked.get() : nullptr),
        repeated_(*dtp_.target),
        records_(space.new_segment()) {
    for (std::size_t i = 0; order.keeps_steps && i < stages_.stages.size() + 2; ++i)
      steps_.push_back(space.new_segment());
  }

  Transferred run() {
    const std::size_t each = packages_per_task();
    findings_.resize((packages_.count() + each - 1) / each);
    std::vector<std::optional<Hand>> hands(step_.workers().count());
    try {
      step_.workers().run(findings_.size(), [&](std::size_t task, unsigned worker) {
        Turnstile::Turn turn(turnstile_, task, takes_turns_);
        Hand& hand = hands[worker] ? *hands[worker] : hands[worker].emplace(*this);
        const std::size_t end = std::min((task + 1) * each, packages_.count());
        for (std::size_t number = task * each; number < end && findings_[task].faulty <= enough_faults(); ++number) {
          take(hand, number, task, turn);
        }
        hand.writer.end_task(task);
        faulty_ += findings_[task].faulty;
        if (faulty_ > enough_faults()) throw TooManyFaults();
      });
    } catch (const TooManyFaults&) {
      // The faults of the tasks so far make the message.
      return gather();
    }
    return gather();
  }

 private:
  struct alignas(64) Hand {
    explicit Hand(Transfer& transfer)
        : reader(transfer.packages_),
          run(transfer.step_.evaluator, transfer.order_, transfer.stages_, transfer.kept_),
          writer(*transfer.dtp_.target, transfer.order_.writer, *transfer.records_) {}

    Packages::Reader reader;
    PackageRun run;
    HeldKeys::Keys keys;
    TargetWriter writer;
    Arena arena;
  };

  std::size_t enough_faults() const { return std::max(order_.most_faults, most_faults_shown); }

  /// `fail_after` counts the packages that the script knows of.
  std::optional<std::size_t> tried_package_size() const {
    return step_.run.trial && !order_.fail_after ? step_.run.trial->package_size : std::nullopt;
  }

  /// Where no routine can tell, packages are cut to suit the caches.
  std::size_t package_size() const {
    constexpr std::size_t declared_by_default = 50'000;
    constexpr std::size_t between_turns = 4096;
    constexpr std::size_t within_cache = 512;
    if (const std::optional<std::size_t> tried = tried_package_size()) return *tried;
    if (sees_packages(dtp_) || order_.fail_after) return dtp_.package_size.value_or(declared_by_default);
    return dtp_.package_size.value_or(holds_back_ || checks_keys_ ? between_turns : within_cache);
  }

  /// A long task adds up more of a cube's records, and many tasks keep all threads busy.
  std::size_t packages_per_task() const {
    constexpr std::size_t fewest_tasks = 16;
    constexpr std::size_t fewest_rows = 4096;
    const std::size_t most_rows = dtp_.target->kind == ObjectKind::cube ? 131'072 : 32'768;
    if (takes_turns_ || tried_package_size()) return 1;
    return std::max<std::size_t>(std::clamp(rows_ / fewest_tasks, fewest_rows, most_rows) / package_size(), 1);
  }

  void take(Hand& hand, std::size_t number, std::size_t task, Turnstile::Turn& turn) {
    if (order_.fail_after && std::cmp_greater_equal(number, *order_.fail_after)) {
      throw ProcessError("broken off after {}, as `fail_after` asks",
                         counted(std::max<std::int64_t>(*order_.fail_after, 0), "package"));
    }
    const Package& package = hand.reader.read(number);
    PackageRun& run = hand.run;
    run.start(package);
    if (keeps_data_) {
      turn.enter();
      kept_.start_package();
    }
    run.transform();
    if (dtp_.target->kind == ObjectKind::cube) refuse_deletions(run);
    if (holds_back_) held_.prepare(package.rows, hand.keys);
    if (holds_back_ || checks_keys_) {
      if (!keeps_data_) turn.enter();
      if (checks_keys_) repeated_.check(run);
      if (holds_back_) held_.hold_back(run, hand.keys);
      if (!keeps_data_) turn.leave();
    }
    if (order_.keeps_steps) keep_steps(run, task);
    if (keeps_data_) turn.leave();
    hand.writer.write(run.results(), task);
    note_findings(hand, package, findings_[task]);
    step_.run.reporter.progress(dtp_.name,
                                static_cast<double>(++packages_done_) / static_cast<double>(packages_.count()));
  }

  static void refuse_deletions(PackageRun& run) {
    for (const Row& row : run.results()) {
      if (row.mode == RecordMode::deletion)
        run.stack_origin(row.number, row.origin,
                         "a cube cannot take the record mode D, which has no values to take back");
    }
    run.settle();
  }

  void keep_steps(PackageRun& run, std::size_t task) {
    run.show_steps([&](std::size_t step, std::span<const Row> rows) {
      BlockBuffer blocks;
      for (const Row& row : rows) set_record_mode(blocks.add(record_bytes(row.record)), row.mode);
      blocks.flush(*steps_[step], task);
    });
  }

  void note_findings(Hand& hand, const Package& package, Findings& findings) const {
    const PackageRun& run = hand.run;
    findings.filtered += run.filtered();
    findings.written += run.results().size();
    findings.warnings.add(run.warnings());
    for (const auto& [index, message] : run.stacked()) {
      const Row& row = package.rows[index];
      Findings::Stacked& stacked = findings.stacked.emplace_back(package.place_of(index));
      if (run.fate(index) == Fate::faulty && findings.faulty++ < most_faults_shown) {
        stacked.fault = fmt::format("{}: {}", record_name(order_, row), message);
      }
      hand.arena.clear();
      if (order_.stacks_faults)
        stacked.record = record_bytes(stack_record(dtp_, row, order_.delivery.is_negated, message, hand.arena));
    }
  }

  [[noreturn]] void fail(const std::vector<Findings::Stacked>& stacked, std::size_t faulty) const {
    std::string message =
        faulty > enough_faults()
            ? fmt::format("more than {} records are faulty", grouped(enough_faults()))
            : fmt::format("{} faulty", faulty == 1 ? "1 record is" : grouped(faulty) + " records are");
    if (order_.stacks_faults) message += fmt::format(", and `max_errors` is {}", dtp_.max_errors);
    std::size_t shown = 0;
    for (const Findings::Stacked& record : stacked) {
      if (!record.fault.empty() && shown++ < most_faults_shown) message += "\n  " + record.fault;
    }
    throw ProcessError("{}", message);
  }

  Transferred gather() {
    Transferred result{.read = rows_};
    std::vector<Findings::Stacked> stacked;
    for (Findings& findings : findings_) {
      result.filtered += findings.filtered;
      result.written += findings.written;
      result.faulty += findings.faulty;
      result.warnings.add(findings.warnings);
      std::ranges::move(findings.stacked, std::back_inserter(stacked));
      if (result.faulty > enough_faults()) break;
    }
    std::ranges::sort(stacked, {}, &Findings::Stacked::place);
    if (result.faulty > order_.most_faults) fail(stacked, result.faulty);

    result.held_back = stacked.size() - result.faulty;
    RecordWriter stack(space_);
    for (const Findings::Stacked& record : stacked) {
      stack.add(record.record.data(), record_mode(record.record.data()));
      if (result.first_fault.empty()) result.first_fault = record.fault;
    }
    result.stacked = stack.finish();
    result.records = records_->finish();
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (i == 1 && !order_.filter) continue;
      const Stages::Stage* stage = i < 2 ? nullptr : &stages_.stages[i - 2];
      result.steps.push_back({stage    ? stage->traits.name
                              : i == 0 ? "extraction"
                                       : "filter",
                              stage ? stage->schema : &dtp_.source->package, steps_[i]->finish()});
    }
    return result;
  }

  Step& step_;
  SegmentSpace& space_;
  const TransferOrder& order_;
  const Dtp& dtp_;
  const std::size_t rows_;
  const bool holds_back_;
  const bool checks_keys_;
  const bool keeps_data_;
  const bool takes_turns_;
  const Packages packages_;
  const Stages stages_;

  Turnstile turnstile_;
  KeptTables kept_;
  HeldKeys held_;
  RepeatedKeys repeated_;

  const std::unique_ptr<SegmentWriter> records_;
  std::vector<std::unique_ptr<SegmentWriter>> steps_;
  std::vector<Findings> findings_;
  std::atomic<std::size_t> faulty_ = 0;
  std::atomic<std::size_t> packages_done_ = 0;
};

}  // namespace

std::string record_name(const TransferOrder& order, const Row& row) {
  const Dtp& dtp = order.dtp;
  const Schema& schema = dtp.source->schema;
  std::string name = order.name_record ? order.name_record(row)
                     : row.number != 0 ? fmt::format("record {} of request {}", row.number, row.request)
                                       : fmt::format("a row of {}", dtp.source->name);
  const std::vector<std::uint32_t>& key = dtp.path.front()->source_key;
  return key.empty() ? name : fmt::format("{} ({})", name, describe_fields(schema, key, row.record));
}

Transferred transfer(Step& step, SegmentSpace& space, const TransferOrder& order) {
  return Transfer(step, space, order).run();
}

}  // namespace bwchain
