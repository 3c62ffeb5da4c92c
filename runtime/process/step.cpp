#include "runtime/process/step.h"

#include "runtime/chain/history.h"
#include "runtime/process/chain/step_run.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain {
namespace {

/// A chain that fails every second must not fill the list.
void forget_oldest_failures(ObjectState& state) {
  constexpr std::ptrdiff_t kept = 1000;
  const auto is_failure = [](const auto& request) {
    return request->status == Request::Status::red && request->parts.empty();
  };
  std::ptrdiff_t surplus = std::ranges::count_if(state.requests, is_failure) - kept;
  std::erase_if(state.requests, [&](const auto& request) { return is_failure(request) && surplus-- > 0; });
}

}  // namespace

Warehouse::Waiting waiting_for_lock(Run& run) {
  using std::chrono::steady_clock;
  return [&run, told = std::string(), start = steady_clock::now()](const std::string& name,
                                                                   const std::string& holder) mutable {
    // Steps side by side often wait for a moment.
    constexpr std::chrono::milliseconds worth_telling(200);
    run.kernels.workers.stop_if_interrupted();
    const std::string line = fmt::format("waiting for {}, which is writing {}", holder, name);
    if (steady_clock::now() - start > worth_telling && std::exchange(told, line) != line) run.reporter.warning(line);
  };
}

void read_clock(Run& run) {
  run.kernels.now = run.clock.now();
  run.kernels.today = run.clock.today();
}

Step::Step(Run& run, const Arguments& options, std::vector<const Object*> written)
    : run(run),
      transaction(run.warehouse.begin(std::move(written), waiting_for_lock(run))),
      evaluator(run.kernels, *transaction,
                [this](const Table& table) {
                  return table.chain ? open_history(table, Journal(this->run.warehouse))
                                     : this->run.read_virtual(*this, *table.object);
                }),
      options_(options),
      started_(run.clock.now()) {}

std::optional<std::int64_t> Step::number(std::string_view option) {
  return has(option) ? std::optional(value(option).integer()) : std::nullopt;
}

double Step::seconds() const { return seconds_since(start_); }

Request& Step::add_request(ObjectState& state, Request request, Transaction& numbers) {
  request.number = numbers.new_request_number();
  request.started = started_;
  request.seconds = seconds();
  const auto added = std::make_shared<Request>(std::move(request));
  state.requests.push_back(added);
  return *added;
}

void Step::commit(std::string_view process, std::string object, std::size_t rows, std::string summary) {
  workers().stop_if_interrupted();
  if (run.chain_step && !has_more_to_do) run.chain_step->end_action_with(*transaction);
  transaction->commit();
  log(process, std::move(object), rows, std::move(summary));
}

void Step::log(std::string_view process, std::string object, std::size_t rows, std::string summary) {
  run.reporter.process_ended({process, std::move(object), rows, seconds(), std::move(summary)});
}

void named(std::string_view process, std::string_view object, const std::function<void()>& body) {
  try {
    body();
  } catch (const ProcessError& error) {
    if (std::string_view(error.what()).starts_with(fmt::format("{}: ", object)))
      throw ProcessError("{} {}", process, error.what());
    throw ProcessError("{} {}: {}", process, object, error.what());
  }
}

void recording_failure(Run& run, const Object& object, Request red, const std::function<void()>& process) {
  try {
    process();
  } catch (const ProcessError& error) {
    try {
      const Arguments none;
      Step step(run, none, {&object});
      ObjectState state = *step.transaction->get(object);
      red.status = Request::Status::red;
      red.message = error.what();
      step.add_request(state, std::move(red), *step.transaction);
      forget_oldest_failures(state);
      step.transaction->put(object, std::move(state));
      step.transaction->commit();
    } catch (const ProcessError&) {
      run.reporter.detail("the failure could not be recorded as a red request");
    }
    throw;
  }
}

}  // namespace bwchain
