#pragma once

#include <mutex>
#include <vector>

#include "runtime/web/http_server.h"

namespace bwchain {
class Reporter;
class Service;
}  // namespace bwchain

namespace bwchain::web {

/// Since the server has started.
struct PushCount {
  std::size_t loaded = 0;
  std::size_t repeated = 0;
  std::size_t refused = 0;
  std::size_t failed = 0;
  std::size_t records = 0;
};
using PushCounts = std::map<std::string, PushCount>;

/// Answers `POST /push/DATASOURCE`, for any number of threads.
class PushDesk {
 public:
  PushDesk(Service& service, std::size_t longest_body, Reporter& log)
      : service_(service), longest_body_(longest_body), log_(log) {}

  Response take(std::string_view datasource, Call& call);
  PushCounts counts() const;

 private:
  Response load(const std::string& name, Call& call);
  void count(const std::string& name, std::size_t PushCount::* what, std::size_t more = 1);
  std::mutex& turn_of(const std::string& name);

  Service& service_;
  const std::size_t longest_body_;
  Reporter& log_;
  mutable std::mutex mutex_;
  PushCounts counts_;
  std::map<std::string, std::mutex> turns_;
};

}  // namespace bwchain::web
