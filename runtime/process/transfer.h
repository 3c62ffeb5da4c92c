#pragma once

#include "runtime/process/step.h"
#include "runtime/query/machine.h"
#include "runtime/store/deliveries.h"

/// Takes one delivery through a DTP, on all cores: filter, routines and rules, checks, and the error stack's ordering.
namespace bwchain {

struct TransferOrder {
  /// No record that the filter lets through may pass this kernel too.
  struct Exclusion {
    const ir::Function* kernel;
    std::string why;
  };

  const Dtp& dtp;
  Delivery delivery;
  const ir::Function* filter = nullptr;
  std::vector<Exclusion> exclusions;
  /// The records that are in the error stack already, whose keys hold later ones back.
  std::shared_ptr<const ReadableTable> stacked;
  bool stacks_faults = false;
  /// More faulty records than this fail the process.
  std::size_t most_faults = 0;
  /// For master data, a key that comes again is then faulty.
  bool has_each_key_once = false;
  std::optional<std::int64_t> fail_after;
  std::uint32_t writer = 0;
  bool keeps_steps = false;
  /// Names a source record in a message, where its request and number do not.
  std::function<std::string(const Row&)> name_record;
};

/// "record 3 of request 7 (doc 4711)"
std::string record_name(const TransferOrder& order, const Row& row);

struct Transferred {
  struct KeptStep {
    std::string name;
    const Schema* schema;
    SegmentPtr rows;
  };

  SegmentPtr records;
  SegmentPtr stacked;
  std::size_t read = 0;
  std::size_t filtered = 0;
  std::size_t written = 0;
  std::size_t faulty = 0;
  std::size_t held_back = 0;
  std::string first_fault;
  Warnings warnings;
  std::vector<KeptStep> steps;
};

Transferred transfer(Step& step, SegmentSpace& space, const TransferOrder& order);

}  // namespace bwchain
