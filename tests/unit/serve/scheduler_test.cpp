#include "runtime/serve/scheduler.h"

#include <catch2/catch_test_macros.hpp>

#include <set>

#include "runtime/session/session.h"
#include "tests/unit/serve/times.h"

namespace bwchain {
namespace {

using namespace std::chrono_literals;
using Times = std::vector<std::string>;
using std::chrono::microseconds;

/// A server for the chain `job`, on a clock that the test moves.
class Simulation final : public Outlook {
 public:
  Simulation(const std::string& settings, const std::string& start) : now(at(start)) { serve(settings); }

  void serve(const std::string& settings) {
    session_.emplace("test", "chain other { }\nchain job { " + settings + " }", SessionOptions{});
    restart();
  }

  void restart() {
    write(first_marks(session_->program(), *this, now));
    scheduler.emplace(session_->program().chains.back(), *this);
  }

  /// When runs have started during that time.
  Times pass(microseconds length, microseconds step = 1min) {
    Times starts;
    for (const Timestamp end = now + length; now < end; now = now + step) {
      const Decision decision = scheduler->decide(now);
      write(decision.marks);
      skips += decision.action == Decision::Action::skip ? 1 : 0;
      if (decision.action != Decision::Action::start) continue;
      starts.push_back(text_of(now));
      trigger = decision.trigger;
      busy_until = now + run_time;
    }
    return starts;
  }

  void show(std::vector<SeenFile> files) { files_ = std::make_shared<const std::vector<SeenFile>>(std::move(files)); }

  std::string mark(const std::string& name) override { return marks_[name]; }
  std::int64_t event_count(const std::string& event) override { return events[event]; }
  SeenFiles files(const Trigger& /*trigger*/) override { return files_; }
  bool is_working_day(const Trigger& /*trigger*/, Date date) override { return !days_off.contains(date); }
  bool is_under_way(const Chain& /*chain*/) override { return run_time > 0s && now < busy_until; }

  Timestamp now;
  Timestamp busy_until = Timestamp::initial;
  microseconds run_time{};
  std::map<std::string, std::int64_t> events;
  std::set<Date> days_off;
  std::optional<Scheduler> scheduler;
  std::string trigger;
  std::size_t writes = 0;
  int skips = 0;

 private:
  void write(const std::vector<Mark>& marks) {
    writes += marks.size();
    for (const Mark& mark : marks) marks_[mark.name] = mark.value;
  }

  std::optional<Session> session_;
  std::map<std::string, std::string> marks_;
  SeenFiles files_;
};

const std::string at_two = R"(schedule = cron("0 2 * * *", zone: "UTC"))";

TEST_CASE("a new cron line makes up nothing, and nothing is written between its times") {
  Simulation server(at_two, "2024-01-01 02:01");
  server.writes = 0;
  CHECK(server.pass(48h) == Times{"2024-01-02 02:00", "2024-01-03 02:00"});
  CHECK(server.writes == 2);
  CHECK(server.trigger == "cron 0 2 * * * UTC");
}

TEST_CASE("a daily time runs once on both days when the clocks change, however often the server restarts") {
  for (const auto& [day, expected] : {std::pair("2023-03-26", "01:00"), std::pair("2023-10-29", "00:30")}) {
    Simulation server(R"(schedule = cron("30 2 * * *", zone: "Europe/Paris"))", std::string(day) + " 00:00");
    Times starts;
    for (int minute = 0; minute < 6 * 60; ++minute, server.restart())
      std::ranges::copy(server.pass(1min, 20s), std::back_inserter(starts));
    CHECK(starts == Times{fmt::format("{} {}", day, expected)});
  }
}

TEST_CASE("what was missed while the server was stopped makes one run") {
  Simulation server(R"(schedule = [cron("0 2 * * *", zone: "UTC"), event("GO"), after(other), file("*.csv")])",
                    "2024-01-01 12:00");
  server.now = at("2024-01-09 12:00");
  server.events = {{"GO", 3}, {event_after("other"), 2}};
  server.show({{"a.csv", 1, true}, {"b.csv", 2, true}});
  server.restart();
  CHECK(server.pass(24h) == Times{"2024-01-09 12:00", "2024-01-10 02:00"});
}

TEST_CASE("a run stays due until its marks are written") {
  Simulation server(at_two, "2024-01-01 00:00");
  server.now = at("2024-01-01 02:00");
  CHECK(server.scheduler->decide(server.now).action == Decision::Action::start);
  CHECK(server.pass(1h) == Times{"2024-01-01 02:00"});
}

TEST_CASE("a trigger that the script has lost makes up nothing when it comes back") {
  Simulation server(at_two, "2024-01-01 00:00");
  server.serve("");
  server.now = at("2024-02-01 12:00");
  server.serve(at_two);
  CHECK(server.pass(15h) == Times{"2024-02-02 02:00"});
}

TEST_CASE("an interval starts at once, does not drift, and outlasts a restart") {
  Simulation server(R"(schedule = every("1h"))", "2024-01-01 00:07");
  CHECK(server.pass(1000h, 37s).back() == "2024-02-11 15:07");
  CHECK(server.pass(10min) == Times{"2024-02-11 16:07"});
  CHECK(server.scheduler->wakes_at() == at("2024-02-11 17:07"));
  server.restart();
  CHECK(server.pass(1h) == Times{"2024-02-11 17:07"});
  server.now = at("2024-02-12 09:05");
  server.restart();
  CHECK(server.pass(90min) == Times{"2024-02-12 09:05", "2024-02-12 10:05"});
}

TEST_CASE("with overlap = wait one run stays due, and with skip none does") {
  const std::string schedule = R"(schedule = cron("*/10 0 * * *", zone: "UTC"))";
  Simulation waits(schedule, "2024-01-01 00:05");
  Simulation skips(schedule + "; overlap = skip", "2024-01-01 00:05");
  waits.run_time = skips.run_time = 25min;
  CHECK(waits.pass(3h) == Times{"2024-01-01 00:10", "2024-01-01 00:35", "2024-01-01 01:00"});
  CHECK(skips.pass(3h) == Times{"2024-01-01 00:10", "2024-01-01 00:40"});
  CHECK(skips.skips == 3);
}

TEST_CASE("events count from when the schedule is first served, and also during a run") {
  Simulation server("", "2024-01-01 00:00");
  server.events["GO"] = 7;
  server.serve(R"(schedule = event("GO"))");
  server.run_time = 15min;
  CHECK(server.pass(10min).empty());
  ++server.events["GO"];
  CHECK(server.pass(10min) == Times{"2024-01-01 00:10"});
  server.events["GO"] += 2;
  CHECK(server.pass(1h) == Times{"2024-01-01 00:25"});
}

TEST_CASE("a file counts once it is complete, and again when it has changed or come back") {
  Simulation server(R"(schedule = file("*.csv"))", "2024-01-01 00:00");
  const auto runs_for = [&](std::vector<SeenFile> files) {
    server.show(std::move(files));
    return server.pass(5min).size();
  };
  CHECK(server.pass(5min).empty());
  CHECK(runs_for({{"a", 1, true}, {"b", 2, false}}) == 1);
  CHECK(runs_for({{"a", 1, true}, {"b", 3, false}}) == 0);
  CHECK(runs_for({{"a", 1, true}, {"b", 3, true}}) == 1);
  CHECK(server.trigger == "file b");
  server.restart();
  CHECK(runs_for({{"a", 1, false}, {"b", 3, false}}) == 0);
  CHECK(runs_for({{"a", 1, true}, {"b", 3, true}}) == 0);
  CHECK(runs_for({{"a", 4, true}, {"b", 3, true}}) == 1);
  CHECK(runs_for({}) == 0);
  CHECK(runs_for({{"b", 3, true}}) == 1);
}

TEST_CASE("days off are left out, also if they are entered late, and are not made up") {
  Simulation server(R"(schedule = cron("0 2 * * *", zone: "UTC", workdays: true))", "2024-01-01 00:00");
  CHECK(server.pass(25h) == Times{"2024-01-01 02:00"});
  server.days_off = {date_of(at("2024-01-02 00:00")), date_of(at("2024-01-04 00:00"))};
  CHECK(server.pass(12h).empty());
  server.restart();
  CHECK(server.pass(1h).empty());
  server.now = at("2024-01-04 12:00");
  server.restart();
  CHECK(server.pass(24h) == Times{"2024-01-04 12:00", "2024-01-05 02:00"});
}

TEST_CASE("a clock that is set back a little repeats no daily run") {
  Simulation server(at_two, "2024-01-01 01:00");
  CHECK(server.pass(90min).size() == 1);
  server.now = at("2024-01-01 00:30");
  CHECK(server.pass(26h) == Times{"2024-01-02 02:00"});
}

TEST_CASE("a clock that was far ahead makes one run, and holds up none once it is right") {
  for (const auto& [schedule, runs] : {std::pair(at_two, 2U), {R"(schedule = every("10h"))", 4U}}) {
    Simulation server(schedule, "2024-01-01 12:00");
    server.now = at("2037-01-01 12:00");
    CHECK(server.pass(1h).size() == 1);
    server.now = at("2024-01-01 13:00");
    CHECK(server.pass(48h).size() == runs);
  }
}

TEST_CASE("a clock that was far behind leaves nothing to make up") {
  Simulation server(at_two, "2024-01-01 12:00");
  server.now = at("1970-01-01 00:00");
  CHECK(server.pass(10min).empty());
  server.now = at("2024-01-01 12:10");
  CHECK(server.pass(15h) == Times{"2024-01-02 02:00"});
}

TEST_CASE("short rhythms go on when the clock is set back") {
  for (const char* schedule : {R"(schedule = every("5m"))", R"(schedule = cron("*/5 * * * *"))"}) {
    Simulation server(schedule, "2024-01-01 12:00");
    server.pass(11min);
    server.now = at("2024-01-01 11:00");
    CHECK(server.pass(11min) == Times{"2024-01-01 11:05", "2024-01-01 11:10"});
  }
}

}  // namespace
}  // namespace bwchain
