#include "runtime/erp/idocs.h"

namespace bwchain {
namespace {

enum Status : int {
  accepted = 0,
  started = 1,
  package_sent = 2,
  failed = 5,
  finished = 9,
  processed = 53,
  waiting = 64
};

class IdocWriter {
 public:
  IdocWriter(const Object& idocs, const Object& datasource, std::int64_t request, std::string_view mode, Timestamp now,
             SegmentSpace& space)
      : schema_(idocs.schema), datasource_(datasource), request_(request), mode_(mode), now_(now), writer_(space) {}

  void add(Status status, std::size_t package = 0, std::size_t rows = 0) {
    const std::array values{Datum::of_number(request_), Datum::of_text(datasource_.name),
                            Datum::of_text(mode_),      Datum::of_text(status >= processed ? "RSRQST" : "RSINFO"),
                            Datum::of_number(status),   Datum::of_number(package),
                            Datum::of_number(rows),     Datum::of_number(std::to_underlying(now_))};
    writer_.add(encode_record(schema_, values, arena_), RecordMode::after);
  }

  void finish(Request& entry) {
    entry.rows += static_cast<std::int64_t>(entry.parts.emplace_back(writer_.finish()).records->row_count());
    entry.started = now_;
  }

 private:
  const Schema& schema_;
  const Object& datasource_;
  std::int64_t request_;
  std::string_view mode_;
  Timestamp now_;
  RecordWriter writer_;
  Arena arena_;
};

}  // namespace

IdocExchange::Phase IdocExchange::phase() const {
  const auto own = std::ranges::find(state_.requests, request_, &Request::number);
  if (own == state_.requests.end()) return Phase::not_sent;
  return (*own)->mode == "waiting" ? Phase::waiting : Phase::processed;
}

Request& IdocExchange::entry() {
  auto own = std::ranges::lower_bound(state_.requests, request_, {}, &Request::number);
  if (own == state_.requests.end() || (*own)->number != request_)
    own = state_.requests.insert(own, std::make_shared<Request>(request_));
  return ObjectState::edit(*own);
}

void IdocExchange::leave_waiting(const Object& datasource, std::string_view mode, Timestamp now, SegmentSpace& space) {
  IdocWriter idocs(idocs_, datasource, request_, mode, now, space);
  idocs.add(waiting);
  idocs.add(accepted);
  Request& own = entry();
  own.mode = "waiting";
  idocs.finish(own);
}

void IdocExchange::answer(const Object& datasource, std::string_view mode, std::span<const std::size_t> packages,
                          bool has_finished, Timestamp now, SegmentSpace& space) {
  IdocWriter idocs(idocs_, datasource, request_, mode, now, space);
  for (const Status status : {processed, accepted, started}) idocs.add(status);
  for (std::size_t i = 0; i < packages.size(); ++i) idocs.add(package_sent, i + 1, packages[i]);
  idocs.add(has_finished ? finished : failed);
  const bool has_waited = phase() == Phase::waiting;
  Request& own = entry();
  if (has_waited || own.is_purged) own = {request_};
  own.mode = "processed";
  idocs.finish(own);
}

void IdocExchange::copy_from(const ObjectState& other) {
  entry() = **std::ranges::find(other.requests, request_, &Request::number);
}

}  // namespace bwchain
