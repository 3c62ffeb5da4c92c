#include "runtime/process/erp/extractor_job.h"

#include "runtime/erp/audit.h"
#include "runtime/erp/queues.h"
#include "runtime/process/erp/verbs.h"
#include "runtime/process/load/generic_delta.h"
#include "runtime/process/load/load_modes.h"
#include "runtime/table/key_index.h"

namespace bwchain {
namespace {

using Method = Capture::Method;

/// Differs between two selects, unless only in their white space.
std::string mark_of_select(const Object& extractor) {
  std::string text(extractor.content().query->span.text());
  std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });
  return fmt::format("from {:x}", key_hash(text));
}

class ExtractorJob {
 public:
  ExtractorJob(Extraction& load, const System& system, ObjectState& queues)
      : load_(load),
        step_(load.step),
        name_(load.source.name),
        extractor_(*load.source.extractor),
        worker_(system.own(extractor_)),
        queues_(queues) {}

  void send_delta(std::optional<std::int64_t> through) {
    if (extractor_.delta_field) return send_generic_delta();
    follow_select();
    collect_leftovers(extractor_, queues_, *step_.transaction, step_.run.clock.now());
    Subscription& own = queues_.subscriptions.at(name_);
    std::vector<const Request*> due = batches(queues_, delta_batch, own.position);
    std::erase_if(due, [&](const Request* batch) { return through && batch->number > *through; });
    load_.request.source_position = load_.request.dtp_before.position = own.position;
    if (due.empty()) return;
    const bool has_pointers = extractor_.capture.method == Method::pointers;
    send(has_pointers ? std::vector{newest_of_each_key(records_in(due), *step_.transaction)} : records_in(due));
    if (!has_pointers) own.kept_after = own.position;
    load_.request.source_position = own.position = due.back()->number;
    drop_sent_batches(extractor_, queues_);
  }

  void initialise() {
    load_.request.pointer = mark_of_select(extractor_);
    if (load_.request.mode == "init_without_data" && !extractor_.delta_field) {
      send({});
    } else if (extractor_.delta_field) {
      send_generic_delta();
    } else {
      const std::vector<SegmentPtr> rows = snapshot();
      if (&worker_ != &extractor_ && extractor_.capture.method == Method::pointers) follow_mirror();
      if (needs_audit()) refuse_damage(audit_of(rows));
      send(rows);
    }
    const bool has_read_all_changes = extractor_.capture.method == Method::pointers && &worker_ == &extractor_;
    if (has_read_all_changes || !queues_.subscriptions.contains(name_)) subscribe(queues_, name_);
  }

  void send_all() {
    const std::vector<SegmentPtr> rows = snapshot();
    if (rows.empty() && !step_.flag("force"))
      throw ProcessError("the setup table is empty; `fill_setup {}` first", extractor_.name);
    send(rows);
    if (extractor_.delta == DeltaKind::full) return;
    const std::vector<SegmentPtr> sent = records_of(load_.request.parts);
    const bool is_repair = load_.request.mode == "repair";
    if (!is_repair && may_have_sent(sent)) mark_as_repair(load_);
    if (!extractor_.has_setup_table() || !needs_audit()) return;
    const Audit found = audit_of(sent);
    refuse_outdated(found);
    if (!is_repair) refuse_doubled(found);
  }

 private:
  /// A delta continues what the earlier requests have sent, which another select would not have.
  void follow_select() {
    const Request& last = *load_.last_delta();
    load_.request.pointer = mark_of_select(extractor_);
    if (last.pointer == load_.request.pointer) return;
    if (step_.flag("force")) return send({});
    throw ProcessError(
        "the `from` or `delta` of {} has changed since request {}, so this delta may not fit what has been loaded. "
        "Change it back, or roll back all requests and initialise again; if it gives the same rows, load once with "
        "`force: true`",
        extractor_.name, last.number);
  }

  /// Whether an earlier request has one of these documents, or is purged and cannot tell.
  bool may_have_sent(std::span<const SegmentPtr> records) const {
    KeySet keys;
    bool has_one = false;
    log_of(records).for_each([&](const Row& row) { keys.insert(record_key(row.record)); });
    for (const auto& earlier : load_.state.requests) {
      if (earlier->status != Request::Status::green) continue;
      has_one |= earlier->is_purged;
      log_of(records_of(earlier->parts)).for_each([&](const Row& row) {
        has_one |= keys.contains(record_key(row.record));
      });
    }
    return has_one;
  }

  std::vector<SegmentPtr> snapshot() {
    if (!extractor_.has_setup_table()) return {present_rows(step_, worker_)};
    return records_in(batches(*step_.transaction->get(worker_), setup_batch));
  }

  void send(const std::vector<SegmentPtr>& records) {
    for (const SegmentPtr& part : records)
      load_.add(load_.statement.kernel ? load_.sift(part, [](const char*) { return true; }) : part,
                {part->row_count()});
    if (records.empty()) load_.add(MemorySpace().new_segment()->finish(), {});
  }

  void send_generic_delta() { GenericDelta(load_, extractor_).take(present_rows(step_, worker_)); }

  /// Pointers are written with no subscriber too, so those since the copy was made can still be had.
  void follow_mirror() {
    const std::int64_t copied = std::min(step_.transaction->get(worker_)->last_batch, queues_.last_batch);
    queues_.subscriptions.try_emplace(name_, copied, copied);
  }

  bool needs_audit() { return !step_.flag("force") && (extractor_.has_setup_table() || &worker_ != &extractor_); }

  Audit audit_of(std::span<const SegmentPtr> rows) {
    return audit(extractor_, rows, records_under_way(queues_, name_), present_rows(step_, extractor_));
  }

  std::string refill() const { return fmt::format("`delete {0}.setup` and `fill_setup {0}`", worker_.name); }

  /// How to start again, so that the snapshot and the queue meet.
  std::string cure() const {
    if (&worker_ != &extractor_) {
      return fmt::format(
          "{1} `rollback {0}`, and start again: with postings stopped, `collect`, hold the init, `enable_delta {0}` "
          "and mirror",
          name_,
          extractor_.has_setup_table() ? "If `fill_setup` has not covered all documents on the mirror, do that. Else"
                                       : "Give it up with");
    }
    const bool is_direct = extractor_.capture.method == Method::direct;
    return fmt::format("With postings stopped, {}{}{}{}",
                       is_direct ? "" : fmt::format("`collect {}`, ", extractor_.name),
                       queues_.subscriptions.contains(name_) ? fmt::format("`delete {}.queue`, ", name_) : "", refill(),
                       is_direct ? ", and post nothing before the init" : ", and collect nothing before the init");
  }

  void refuse_damage(const Audit& found) {
    if (found.lost.documents > 0) {
      throw ProcessError("the postings to {} would be lost, as neither {} nor a queue holds them; the first is {}. {}",
                         counted(found.lost.documents, "document"),
                         extractor_.has_setup_table() ? "the setup table" : "the mirror", found.lost.first, cure());
    }
    refuse_doubled(found);
  }

  void refuse_doubled(const Audit& found) {
    if (found.doubled.documents == 0 || !extractor_.has_setup_table()) return;
    load_.request.sends_again = true;
    const Dtp* sums = summing_dtp(load_.source);
    if (!sums) return;
    throw ProcessError(
        "the postings to {} would be summed twice by {}, as the setup table overlaps a queue or itself; the first is "
        "{}. {}",
        counted(found.doubled.documents, "document"), sums->name, found.doubled.first, cure());
  }

  void refuse_outdated(const Audit& found) const {
    if (found.outdated.documents == 0) return;
    throw ProcessError(
        "the setup table has {} in an outdated version that no delta will mend; the first is {}. Refill it with {}",
        counted(found.outdated.documents, "document"), found.outdated.first, refill());
  }

  Extraction& load_;
  Step& step_;
  const std::string& name_;
  const Object& extractor_;
  /// The same extractor in the system that does the work.
  const Object& worker_;
  ObjectState& queues_;
};

}  // namespace

void run_extractor(Extraction& load, const System& system, ObjectState& queues, std::optional<std::int64_t> through) {
  ExtractorJob job(load, system, queues);
  if (load.is_full()) return job.send_all();
  load.request.mode == "delta" ? job.send_delta(through) : job.initialise();
}

}  // namespace bwchain
