#pragma once

#include <nlohmann/json.hpp>

#include "runtime/chain/journal.h"
#include "runtime/process/step.h"
#include "runtime/serve/service.h"
#include "runtime/web/routes.h"

/// The answers of the JSON API, which docs/monitor.md describes. Only the API's own sources include this.
namespace bwchain::web::api {

using Json = nlohmann::ordered_json;

/// The part of a list that `offset` and `limit` ask for.
struct Page {
  std::size_t offset = 0;
  std::size_t limit = 0;

  template <typename Item>
  std::span<const Item> of(const std::vector<Item>& all) const {
    const std::span<const Item> rest = std::span(all).subspan(std::min(offset, all.size()));
    return rest.first(std::min(limit, rest.size()));
  }

  Json answer(std::size_t total, const char* name, Json items) const {
    return {{"offset", offset}, {"total", total}, {name, std::move(items)}};
  }
};

/// One request. A parameter that is missing or wrong throws status 400, and one that names nothing 404.
struct Call {
  std::string_view text(std::string_view parameter) const;
  std::int64_t number(std::string_view parameter, std::optional<std::int64_t> otherwise = {}) const;
  Page page() const;

  /// The chain, object or DTP that a parameter names.
  template <typename Named>
  const Named& named(const std::deque<Named>& all, std::string_view parameter, std::string_view noun) const {
    const std::string_view name = text(parameter);
    const auto found = std::ranges::find(all, name, &Named::name);
    if (found == all.end()) throw HttpError(404, "the script has no {} `{}`", noun, name);
    return *found;
  }
  RunRecord run_record() const;

  /// A view of the warehouse at one moment.
  std::unique_ptr<Transaction> snapshot() const { return run.warehouse.begin({}, waiting_for_lock(run)); }

  Service& service;
  Run& run;
  const Request& request;
};

/// Null for an initial one.
Json time_json(Timestamp time);

template <typename Range, typename Make>
Json array_of(Range&& items, Make make) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(std::invoke(make, item));
  return array;
}

Json chains(const Call& call);
Json chain(const Call& call);
Json runs(const Call& call);
Json run(const Call& call);
Json log(const Call& call);
Json start(const Call& call);
Json resume(const Call& call);

Json flow(const Call& call);
Json requests(const Call& call);
Json run_errors(const Call& call);

Json records(const Call& call);
Json errors(const Call& call);
Json faults(const Call& call);

}  // namespace bwchain::web::api
