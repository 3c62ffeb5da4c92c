#include "runtime/serve/service.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "runtime/process/step.h"
#include "runtime/serve/server_log.h"

namespace bwchain {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;

struct Served {
  Served() { fs::create_directories(folder); }
  ~Served() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }

  fs::path script(std::string_view text) const {
    std::ofstream(folder / "flow.chain") << text;
    return folder / "flow.chain";
  }

  const fs::path folder = fs::temp_directory_path() / fmt::format("bwchain-service-{}", getpid());
  std::atomic<bool> winds_down = false;
  const SessionOptions options{.winds_down = &winds_down};
  SilentReporter log;
};

TEST_CASE_METHOD(Served, "a service needs a warehouse on disk") {
  CHECK_THROWS_WITH(Service(script("chain job { }"), options, log), ContainsSubstring("warehouse on disk"));
}

TEST_CASE_METHOD(Served, "a service says why it starts no run") {
  Service service(script(R"(warehouse "w"; chain job { await "NEVER" }; chain other { })"), options, log);
  CHECK_THROWS_WITH(service.start("none", false), ContainsSubstring("no chain `none`"));
  CHECK_THROWS_WITH(service.start("job", true), ContainsSubstring("nothing to resume"));
  CHECK(service.start("JOB", false) == 1);
  CHECK_THROWS_WITH(service.start("job", false), ContainsSubstring("under way"));
  winds_down = true;
  CHECK_THROWS_WITH(service.start("other", false), ContainsSubstring("stopping"));
  service.run();
}

TEST_CASE_METHOD(Served, "a script that names another warehouse is not taken up") {
  Service service(script(R"(warehouse "w"; chain old { })"), options, log);
  const std::jthread serving([&] { service.run(); });
  script(R"(warehouse "elsewhere"; chain new { })");
  for (int look = 0; look < 6000 && service.script_problem().empty(); ++look)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  winds_down = true;
  CHECK_THAT(service.script_problem(), ContainsSubstring("no longer names the warehouse"));
  service.with_run([](Run& run) { CHECK(run.program.chains.front().name == "old"); });
  CHECK_FALSE(fs::exists(folder / "elsewhere"));
}

}  // namespace
}  // namespace bwchain
