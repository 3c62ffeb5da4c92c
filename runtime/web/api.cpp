#include "runtime/web/api.h"

#include <charconv>

#include "runtime/web/api_parts.h"

namespace bwchain::web {
namespace api {
namespace {

struct Route {
  std::string_view method;
  std::string_view path;
  Json (*answer)(const Call&);
};

constexpr Route routes[] = {
    {"GET", "/api/chains", chains},
    {"GET", "/api/chain", chain},
    {"GET", "/api/runs", runs},
    {"GET", "/api/run", run},
    {"GET", "/api/log", log},
    {"GET", "/api/faults", faults},
    {"GET", "/api/flow", flow},
    {"GET", "/api/requests", requests},
    {"GET", "/api/records", records},
    {"GET", "/api/errors", errors},
    {"POST", "/api/start", start},
    {"POST", "/api/resume", resume},
    {"POST", "/api/errors/run", run_errors},
};

}  // namespace

std::string_view Call::text(std::string_view parameter) const {
  const auto found = request.query.find(parameter);
  if (found == request.query.end()) throw HttpError(400, "{} needs the parameter `{}`", request.path, parameter);
  return found->second;
}

std::int64_t Call::number(std::string_view parameter, std::optional<std::int64_t> otherwise) const {
  if (otherwise && !request.query.contains(parameter)) return *otherwise;
  const std::string_view digits = text(parameter);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (error != std::errc() || end != digits.end() || value < 0)
    throw HttpError(400, "`{}` takes a whole number that is not negative, not `{}`", parameter, digits);
  return value;
}

Page Call::page() const {
  constexpr std::int64_t usual = 100;
  constexpr std::int64_t most = 1000;
  const std::int64_t limit = number("limit", usual);
  if (limit < 1 || limit > most) throw HttpError(400, "`limit` takes a number from 1 to {}", most);
  return {static_cast<std::size_t>(number("offset", 0)), static_cast<std::size_t>(limit)};
}

RunRecord Call::run_record() const {
  std::optional<RunRecord> found = Journal(run.warehouse).run(number("run"));
  if (!found) throw HttpError(404, "there is no run {}, or it is no longer kept", number("run"));
  return *std::move(found);
}

Json time_json(Timestamp time) {
  if (time == Timestamp::initial) return nullptr;
  std::string text;
  print_timestamp(text, time);
  return text;
}

}  // namespace api

std::optional<Response> answer_api(Service& service, const Request& request) {
  const api::Route* const route = std::ranges::find(api::routes, request.path, &api::Route::path);
  if (route == std::end(api::routes)) return std::nullopt;
  require_method(request, route->method);
  api::Json answer;
  service.with_run([&](Run& run) {
    try {
      answer = route->answer({service, run, request});
    } catch (const ProcessError& error) {
      if (route->method == "GET") throw;
      throw HttpError(409, "{}", error.what());
    }
  });
  return Response{.body = answer.dump(-1, ' ', false, api::Json::error_handler_t::replace)};
}

}  // namespace bwchain::web
