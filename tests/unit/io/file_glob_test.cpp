#include "runtime/io/file_glob.h"

#include "tests/unit/io/sample_files.h"

namespace bwchain {
namespace {

TEST_CASE("a pattern finds regular files in natural order") {
  const SampleFolder folder;
  for (const char* name : {"a_10.csv", "a_2.csv", "a_ü.csv", ".a_1.csv", "a_3.txt", "[x].csv", "d.csv/a_1.csv"}) {
    folder.write(name, "");
  }
  const auto found = [&](const char* pattern) {
    std::string names;
    for (const auto& file : matching_files(folder.path() / pattern)) {
      names += file.lexically_relative(folder.path()).string() + ' ';
    }
    return names;
  };
  CHECK(found("*.csv") == "[x].csv a_2.csv a_10.csv a_ü.csv ");
  CHECK(found("a_?.c*v*") == "a_2.csv a_ü.csv ");
  CHECK(found("[x]*") == "[x].csv ");
  CHECK(found(".*") == ".a_1.csv ");
  CHECK(found("*/a_1.csv") == "d.csv/a_1.csv ");
  CHECK(found("a_2.csv") == "a_2.csv ");
  CHECK(found("none/*").empty());
}

TEST_CASE("natural order is strict, and takes numbers of any length") {
  const std::vector<std::string_view> names = {"",  "a", "a-1", "a01", "a1", "a1b", "a2", "a100000000000000000000",
                                               "ab"};
  for (std::size_t left = 0; left < names.size(); ++left) {
    for (std::size_t right = 0; right < names.size(); ++right) {
      CHECK(naturally_before(names[left], names[right]) == (left < right));
    }
  }
}

}  // namespace
}  // namespace bwchain
