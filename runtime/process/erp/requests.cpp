#include "runtime/erp/idocs.h"
#include "runtime/erp/queues.h"
#include "runtime/process/erp/extractor_job.h"
#include "runtime/process/erp/verbs.h"
#include "runtime/process/load/load_modes.h"
#include "runtime/process/verbs.h"

namespace bwchain {
namespace {

using Phase = IdocExchange::Phase;
using Status = Request::Status;

/// The `pointer` of a request with a `where` that has broken off. A replay would not know the condition.
constexpr std::string_view broken_selection = "where";

/// A DataSource's request on its way to a system and back.
class SystemRequest {
 public:
  SystemRequest(Run& run, const Object& datasource, const Process& statement, const System& system)
      : source_(datasource),
        statement_(statement),
        extractor_(*datasource.extractor),
        production_(*extractor_.system),
        system_(system),
        step_(run, statement.options, written()),
        state_(*step_.transaction->get(source_)),
        queues_(*step_.transaction->get(extractor_)),
        idocs_(*step_.transaction->get(system.idocs())) {
    require_existing(step_, system);
  }

  void load() {
    if (const Request* init = held_init())
      throw ProcessError("its init, request {}, is not done: {}", init->number, init->message);
    Extraction load(step_, source_, statement_, state_, mode());
    check(load);
    if (step_.flag("hold")) return hold(load);
    std::optional<std::int64_t> through;
    if (mode_asked(statement_) == "repeat") {
      const std::shared_ptr<const Request> repeated = withdraw_last_delta(load);
      roll_back_subscription(step_, source_, {&repeated, 1});
      queues_ = *step_.transaction->get(extractor_);
      through = repeated->source_position;
    }
    run_extractor(load, system_, queues_, through);
    if (!load.has_news) return step_.log("load", source_.name, 0, "nothing new");
    answer("load", load, 0);
  }

  void process() {
    const Request* init = held_init();
    if (!init)
      throw ProcessError("it has no request that waits; `load {}, mode: init, hold: true` first", source_.name);
    if (phase_of(*init) == Phase::processed)
      throw ProcessError("the IDoc of request {} has been processed, and cannot be again: {}", init->number,
                         init->message);
    run_again("process", *init);
  }

  void replay() {
    const Request* request = held_init();
    const bool has_broken_off = !state_.requests.empty() && state_.requests.back()->status == Status::red;
    if (!request && has_broken_off && &system_ == &production_) request = state_.requests.back().get();
    if (!request)
      throw ProcessError("none of its requests has broken off in {}; `load {}` sends the next", system_.name,
                         source_.name);
    if (phase_of(*request) == Phase::waiting)
      throw ProcessError("{} has sent nothing for request {}; `process {}` first", system_.name, request->number,
                         with_system("on"));
    run_again("replay", *request);
  }

  void adopt() {
    const Request* init = held_init();
    if (!init)
      throw ProcessError("it has no init from a mirror; `load {}, mode: init, hold: true` starts one", source_.name);
    if (init->destination != system_.name)
      throw ProcessError("{} has not finished request {}: {}", system_.name, init->number, init->message);
    if (extractor_.capture.method != Capture::Method::none && !queues_.subscriptions.contains(source_.name))
      throw ProcessError("its queue has been deleted since; `rollback {}`, and start again", source_.name);
    if (phase_of(*init) == Phase::waiting)
      throw ProcessError("{} has been made anew since it ran request {}; `process {}` first", system_.name,
                         init->number, with_system("on"));
    ObjectState monitor = *step_.transaction->get(production_.idocs());
    IdocExchange(production_.idocs(), monitor, init->number).copy_from(idocs_);
    step_.transaction->put(production_.idocs(), std::move(monitor));
    Request& adopted = ObjectState::edit(*std::ranges::find(state_.requests, init->number, &Request::number));
    adopted.status = Status::green;
    adopted.message.clear();
    step_.transaction->put(source_, state_);
    step_.commit("adopt", source_.name, adopted.rows, fmt::format("request {} turned green", adopted.number));
  }

 private:
  std::vector<const Object*> written() const {
    std::vector<const Object*> objects =
        mode_asked(statement_) == "repeat" ? with_delta_targets(source_) : std::vector{&source_};
    objects.insert(objects.end(), {&extractor_, &production_.idocs()});
    if (&system_ != &production_) objects.push_back(&system_.idocs());
    return objects;
  }

  std::string with_system(std::string_view option) const {
    return &system_ == &production_ ? source_.name : fmt::format("{}, {}: {}", source_.name, option, system_.name);
  }

  const Request* held_init() const {
    const auto held = std::ranges::find(state_.requests, Status::held, &Request::status);
    return held == state_.requests.end() ? nullptr : held->get();
  }

  Phase phase_of(const Request& request) {
    const Phase phase = IdocExchange(system_.idocs(), idocs_, request.number).phase();
    if (phase != Phase::not_sent || &system_ == &production_) return phase;
    throw ProcessError("{0} was made before request {1} was sent; `mirror {2}, name: {0}` again", system_.name,
                       request.number, production_.name);
  }

  bool has_running_delta() const { return is_initialised(state_) && queues_.subscriptions.contains(source_.name); }

  std::string mode() const {
    const std::string_view asked = mode_asked(statement_);
    if (source_.delta == DeltaKind::full) return mode_due(source_, asked, false);
    if (is_initialised(state_) && !has_running_delta() && !asked.starts_with("init") && asked != "repair")
      throw ProcessError("{} captures no postings for it any more; `load {}, mode: init` starts anew", extractor_.name,
                         source_.name);
    // Unlike files, an extractor can be read whole without starting its delta.
    return asked == "full" && !has_running_delta() ? "full" : mode_due(source_, asked, has_running_delta());
  }

  void check(Extraction& load) {
    const std::string& mode = load.request.mode;
    if (statement_.kernel && !load.is_full()) {
      throw ProcessError("`where` would drop postings that its queue does not send again; filter in the DTP instead");
    }
    if (step_.flag("hold") && mode != "init")
      throw ProcessError("only an init can be held, and this is a {} load", mode);
    const bool has_loaded =
        std::ranges::any_of(state_.requests, [](const auto& r) { return r->status == Status::green && r->rows > 0; });
    if (mode == "repair" || (mode == "init" && has_loaded)) mark_as_repair(load);
  }

  void hold(Extraction& load) {
    load.request.status = Status::held;
    load.request.message = fmt::format("its IDoc waits for `process {}`", source_.name);
    const Request& request = load.enter();
    IdocExchange(system_.idocs(), idocs_, request.number)
        .leave_waiting(source_, request.mode, step_.run.clock.now(), *step_.transaction);
    step_.transaction->put(system_.idocs(), idocs_);
    step_.transaction->put(source_, state_);
    step_.commit("load", source_.name, 0, fmt::format("request {} waits", request.number));
  }

  void run_again(std::string_view verb, const Request& request) {
    if (request.pointer == broken_selection)
      throw ProcessError("request {} had a selection; load it again instead", request.number);
    if (request.mode == "delta" && !has_running_delta())
      throw ProcessError("its queue has been deleted since; `load {}, mode: init` starts anew", source_.name);
    is_held_ = request.status == Status::held;
    Extraction load(step_, source_, statement_, state_, request.mode);
    check(load);
    run_extractor(load, system_, queues_, std::nullopt);
    answer(verb, load, request.number);
  }

  std::vector<std::size_t> packages_of(const Request& request) {
    constexpr std::int64_t usual_size = 50'000;
    const std::int64_t size = step_.number("package_size").value_or(usual_size);
    if (size < 1) throw ProcessError("`package_size` is at least 1");
    std::vector<std::size_t> packages;
    for (std::int64_t left = request.rows; left > 0; left -= size) packages.push_back(std::min(left, size));
    return packages;
  }

  void keep_only(Request& request, std::span<const std::size_t> packages) {
    request.rows = static_cast<std::int64_t>(std::ranges::fold_left(packages, std::size_t{0}, std::plus()));
    RecordWriter sent(*step_.transaction);
    log_of(records_of(request.parts)).for_each([&](const Row& row) {
      if (row.number <= request.rows) sent.add(row.record, row.mode);
    });
    request.parts.resize(1);
    request.parts.front().records = sent.finish();
  }

  /// Sends the packages, and commits what has been sent even if the job breaks off.
  void answer(std::string_view verb, Extraction& load, std::int64_t number) {
    load.settle();
    Request& request = load.request;
    std::vector<std::size_t> packages = packages_of(request);
    const std::optional<std::int64_t> fail_after = step_.number("fail_after");
    if (fail_after) {
      packages.resize(std::clamp<std::int64_t>(*fail_after, 0, std::ssize(packages)));
      keep_only(request, packages);
      request.status = is_held_ ? Status::held : Status::red;
      if (statement_.kernel) request.pointer = broken_selection;
      request.message = fmt::format(
          "broken off after {}, as `fail_after` asks; {}", counted(packages.size(), "package"),
          statement_.kernel ? "load it again" : fmt::format("`replay {}` runs it again", with_system("on")));
    } else if (&system_ != &production_) {
      request.status = Status::held;
      request.destination = system_.name;
      request.message = fmt::format("it waits for `adopt {}`", with_system("from"));
    }
    if (!fail_after) step_.transaction->put(extractor_, queues_);
    const Request& entered = load.enter(number);
    IdocExchange(system_.idocs(), idocs_, entered.number)
        .answer(source_, request.mode, packages, !fail_after, step_.run.clock.now(), *step_.transaction);
    step_.transaction->put(system_.idocs(), idocs_);
    if (!fail_after) return load.commit(verb, entered);
    step_.transaction->put(source_, state_);
    step_.transaction->commit();
    throw ProcessError("request {} has {}", entered.number, entered.message);
  }

  const Object& source_;
  const Process& statement_;
  const Object& extractor_;
  const System& production_;
  const System& system_;
  Step step_;
  ObjectState state_;
  ObjectState queues_;
  ObjectState idocs_;
  bool is_held_ = false;
};

}  // namespace

void load_from_system(Run& run, const Object& datasource, const Process& statement) {
  make_known_to_tables(run, *datasource.extractor);
  SystemRequest(run, datasource, statement, *datasource.extractor->system).load();
}

void process_idoc(Run& run, const Process& statement) {
  const bool replays = statement.verb == Verb::replay;
  named(replays ? "replay" : "process", statement.object->name, [&] {
    SystemRequest request(run, *statement.object, statement, *statement.system);
    replays ? request.replay() : request.process();
  });
}

void adopt(Run& run, const Process& statement) {
  named("adopt", statement.object->name,
        [&] { SystemRequest(run, *statement.object, statement, *statement.system).adopt(); });
}

}  // namespace bwchain
