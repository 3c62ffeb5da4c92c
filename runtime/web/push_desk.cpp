#include "runtime/web/push_desk.h"

#include <nlohmann/json.hpp>

#include "compiler/source/characters.h"
#include "runtime/process/load/push.h"
#include "runtime/serve/service.h"
#include "runtime/web/push_request.h"

namespace bwchain::web {
namespace {

const Object& pushed_to(const Program& program, const std::string& name) {
  const auto found = std::ranges::find(program.objects, name, &Object::name);
  if (found == program.objects.end()) throw HttpError(404, "there is no DataSource `{}`", name);
  if (!takes_pushes(*found)) throw HttpError(404, "`{}` is not a DataSource with `from = push()`", name);
  return *found;
}

int status_for(PushRefused::Cause cause) {
  using enum PushRefused::Cause;
  return cause == too_long ? 413 : cause == key_in_use ? 422 : 400;
}

}  // namespace

Response PushDesk::take(std::string_view datasource, Call& call) {
  const std::string name = lower_case(datasource);
  service_.with_run([&](Run& run) { pushed_to(run.program, name); });
  try {
    return load(name, call);
  } catch (const HttpError& error) {
    count(name, &PushCount::refused);
    log_.warning(fmt::format("push {} refused: {}", name, error.what()));
    throw;
  } catch (const std::exception& error) {
    count(name, &PushCount::failed);
    log_.warning(fmt::format("push {} failed: {}", name, error.what()));
    throw;
  }
}

Response PushDesk::load(const std::string& name, Call& call) {
  Push push = receive_push(call, longest_body_);
  // They would take turns at the DataSource's lock anyway, but that is polled.
  const std::scoped_lock turn(turn_of(name));
  PushReceipt receipt;
  try {
    service_.with_run([&](Run& run) { receipt = load_push(run, pushed_to(run.program, name), std::move(push)); });
  } catch (const PushRefused& refusal) {
    throw HttpError(status_for(refusal.cause), "{}", refusal.what());
  }
  count(name, receipt.is_repeat ? &PushCount::repeated : &PushCount::loaded);
  if (!receipt.is_repeat) count(name, &PushCount::records, receipt.rows);

  nlohmann::ordered_json body{{"request", receipt.request}, {"rows", receipt.rows}};
  if (receipt.request == 0) body["request"] = nullptr;
  if (!receipt.warning.empty()) body["warning"] = receipt.warning;
  log_.detail(fmt::format("push {}: {}{}", name, body.dump(), receipt.is_repeat ? ", as before" : ""));
  if (!receipt.warning.empty() && !receipt.is_repeat)
    log_.warning(fmt::format("push {}: {} in request {}", name, receipt.warning, receipt.request));
  return {.body = body.dump() + '\n'};
}

void PushDesk::count(const std::string& name, std::size_t PushCount::* what, std::size_t more) {
  const std::scoped_lock lock(mutex_);
  counts_[name].*what += more;
}

std::mutex& PushDesk::turn_of(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return turns_[name];
}

PushCounts PushDesk::counts() const {
  const std::scoped_lock lock(mutex_);
  return counts_;
}

}  // namespace bwchain::web
