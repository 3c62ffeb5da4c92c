#pragma once

#include "runtime/process/transfer.h"

namespace bwchain {

/// Makes the requests of one run of a DTP in a state of its target. It neither activates nor commits them.
class DtpRun {
 public:
  /// Sources are read through the step; segments and request numbers come from `writes`.
  DtpRun(Step& step, const Dtp& dtp, ObjectState& state, Transaction& writes);

  /// What is due from the source.
  void take_source();
  /// The error DTP.
  void take_errors();

  std::string summary() const;

  // To be set before
  Dtp::Errors errors;
  std::size_t most_faults;
  std::optional<std::int64_t> fail_after;
  bool keeps_steps;
  bool is_forced = false;
  /// A full DTP from a `full` DataSource takes every load, as if it had run after each.
  bool replays_loads = false;
  /// In place of the PSA of a DataSource on an extractor, it reads what the extractor gives now.
  bool reads_application_tables = false;

  // To be read after
  Transferred totals;
  std::vector<std::int64_t> requests;
  std::size_t dropped_errors = 0;
  bool is_held = false;

 private:
  const std::string& contributor() const { return own_.contributor.empty() ? dtp_.name : own_.contributor; }
  std::vector<Delivery> due();
  void take(const Delivery& delivery);
  TransferOrder order_for(const Delivery& delivery);
  void exclude_other_selections(TransferOrder& order, const Part& load);
  SegmentPtr keys_of(const SegmentPtr& stacked);
  void take_errors_of(const std::vector<Part>& load);
  void add_request(Request request, Part part, Transferred transferred);

  Step& step_;
  const Dtp& dtp_;
  ObjectState& state_;
  Transaction& writes_;
  DtpState& own_;
  std::string filter_now_;
};

/// Also through write-optimized stores, of which there are few in a row.
bool leads_to_sums(const Dtp& dtp, int stores_left = 8);

/// A request whose records a transformation, or a person, has written to a keyed store.
void describe_writes(Request& request, ObjectState& state, const Object& target, std::string_view writer,
                     const std::vector<bool>& writes);

}  // namespace bwchain
