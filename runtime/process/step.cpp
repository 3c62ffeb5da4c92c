#include "runtime/process/step.h"

namespace bwchain {

Step::Step(Run& run, const Arguments& options, std::vector<const Object*> written)
    : run(run),
      transaction(run.warehouse.begin(std::move(written))),
      evaluator(run.kernels, *transaction,
                [this](const Object& provider) { return this->run.read_virtual(*this, provider); }),
      options_(options),
      started_(run.clock.now()) {}

std::optional<std::int64_t> Step::number(std::string_view option) {
  return has(option) ? std::optional(value(option).integer()) : std::nullopt;
}

double Step::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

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
      step.transaction->put(object, std::move(state));
      step.transaction->commit();
    } catch (const ProcessError&) {
      run.reporter.detail("the failure could not be recorded as a red request");
    }
    throw;
  }
}

}  // namespace bwchain
