#include "runtime/serve/chain_runner.h"

#include "runtime/process/chain/step_log.h"
#include "runtime/process/chain/verbs.h"

namespace bwchain {

std::future<std::int64_t> ChainRunner::launch(std::shared_ptr<Edition> edition, const Chain& chain, Order order) {
  std::promise<std::int64_t> promise;
  std::future<std::int64_t> number = promise.get_future();
  if (thread_.joinable()) thread_.join();
  is_busy_ = true;
  deaf_until_ = Moment::max();
  try {
    thread_ = std::jthread(
        [this, edition = std::move(edition), &chain, order = std::move(order), promise = std::move(promise)] mutable {
          run(edition->session, chain, order, promise);
          edition.reset();
          is_busy_ = false;
          has_changed_();
        });
  } catch (const std::system_error&) {
    is_busy_ = false;
    deaf_until_ = Moment::min();
    throw;
  }
  return number;
}

void ChainRunner::run(Session& session, const Chain& chain, const Order& order, std::promise<std::int64_t>& number) {
  const bool resumes = order.trigger.empty();
  bool has_started = false;
  ChainStart start{.trigger = fit_for_journal(order.trigger), .started = [&](std::int64_t run) {
                     has_started = true;
                     log_.started(run, resumes ? "resumed" : fmt::format("started ({})", start.trigger));
                     number.set_value(run);
                     if (order.is_by_hand || !resumes) deaf_until_ = Moment::min();
                     has_changed_();
                   }};
  for (const Mark& mark : order.marks) start.alongside.push_back(writing(mark));

  std::string failure;
  log_.begin(!order.is_by_hand && !resumes);
  try {
    session.with_run(log_, [&](Run& run) { (resumes ? resume_chain : run_chain)(run, chain, start); });
    log_.ended_green();
  } catch (const Interrupted&) {
    failure = "the server is stopping";
    if (has_started) log_.warning("cut off, since the server is stopping");
  } catch (const std::exception& error) {
    failure = error.what();
    log_.ended_red(failure);
  }
  constexpr std::chrono::seconds pause(2);
  deaf_until_ = has_started || failure.empty() ? Moment::min() : std::chrono::steady_clock::now() + pause;
  if (has_started) return;
  number.set_exception(std::make_exception_ptr(
      ProcessError("{} has not started: {}", chain.name, failure.empty() ? "another run has come first" : failure)));
}

}  // namespace bwchain
