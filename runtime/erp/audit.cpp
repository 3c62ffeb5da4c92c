#include "runtime/erp/audit.h"

#include "runtime/erp/queues.h"
#include "runtime/table/key_index.h"

namespace bwchain {
namespace {

/// Gives each record a number, such that a key's numbers add up as its records do, in any order.
class Scales {
 public:
  explicit Scales(const Object& extractor) : extractor_(extractor) {}

  std::uint64_t weigh(const Row& row) {
    const Schema& schema = extractor_.schema;
    bytes_ = record_bytes(row.record);
    if (extractor_.mode_field) write_number(*extractor_.mode_field, bytes_.data(), {});
    if (is_reversal(row.mode)) negate_key_figures(schema, bytes_.data());
    std::uint64_t factor = is_reversal(row.mode) ? -1 : 1;
    if (extractor_.delta == DeltaKind::add) {
      factor = 0;
      for (const Field& field : schema.fields()) {
        if (!field.is_key_figure()) continue;
        const Datum value = read_field(field, row);
        const auto amount = field.type == float_type ? term(value.real) : static_cast<std::uint64_t>(value.number);
        factor += amount * (key_hash(field.name) | 1);
        write_number(field, bytes_.data(), {});
      }
    }
    return factor * (key_hash(std::string_view(bytes_).substr(record_header_size)) | 1);
  }

  std::uint64_t weigh(std::span<const SegmentPtr> records) {
    std::uint64_t sum = 0;
    log_of(records).for_each([&](const Row& row) { sum += weigh(row); });
    return sum;
  }

 private:
  /// A difference of floats is sent as its two terms, so only a term and its negation need to cancel.
  static std::uint64_t term(double value) {
    if (value == 0) return 0;
    const auto size = std::bit_cast<std::array<char, sizeof value>>(std::abs(value));
    return key_hash({size.data(), size.size()}) * (value < 0 ? -1 : 1);
  }

  const Object& extractor_;
  std::string bytes_;
};

struct Account {
  const char* record = nullptr;
  std::uint64_t balance = 0;
  std::uint64_t in_snapshot = 0;  ///< The weight of its row there.
  std::uint32_t copies = 0;
  /// A record under way leads to the snapshot's version, so all that follows that version is under way too.
  bool overlaps = false;
};

}  // namespace

Audit audit(const Object& extractor, std::span<const SegmentPtr> snapshot, std::span<const SegmentPtr> under_way,
            const SegmentPtr& present) {
  Scales scales(extractor);
  // Where the totals agree, no document needs an account of its own.
  if (scales.weigh(snapshot) + scales.weigh(under_way) == scales.weigh({&present, 1})) return {};
  KeySet keys;
  std::vector<Account> accounts;
  const auto account_of = [&](const Row& row) -> Account& {
    const auto [number, is_new] = keys.insert(record_key(row.record));
    return is_new ? accounts.emplace_back(row.record) : accounts[number];
  };
  log_of(snapshot).for_each([&](const Row& row) {
    Account& account = account_of(row);
    account.balance += account.in_snapshot = scales.weigh(row);
    ++account.copies;
  });
  log_of(under_way).for_each([&](const Row& row) {
    Account& account = account_of(row);
    const std::uint64_t weight = scales.weigh(row);
    account.balance += weight;
    account.overlaps |= extractor.delta != DeltaKind::abr ||
                        (row.mode == RecordMode::reverse ? account.copies == 0 : weight == account.in_snapshot);
  });
  log_of({&present, 1}).for_each([&](const Row& row) { account_of(row).balance -= scales.weigh(row); });

  Audit found;
  for (const Account& account : accounts) {
    const auto note = [&](Audit::Finding& finding) {
      if (finding.documents++ == 0)
        finding.first = describe_fields(extractor.schema, extractor.schema.keys(), account.record);
    };
    if (account.balance == 0) continue;
    const bool is_only_repeated = account.copies > 1 && account.balance == (account.copies - 1) * account.in_snapshot;
    if (account.overlaps || is_only_repeated) {
      note(found.doubled);
      continue;
    }
    note(found.lost);
    if (account.copies > 0) note(found.outdated);
  }
  return found;
}

}  // namespace bwchain
