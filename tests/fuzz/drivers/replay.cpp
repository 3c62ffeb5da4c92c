// Gives a target each file in the folders that are named, with no fuzzer.

#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>

#include "tests/fuzz/target.h"

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  std::size_t inputs = 0;
  for (const char* folder : std::span(arguments, count).subspan(1)) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (!entry.is_regular_file()) continue;
      fmt::print(stderr, "{}\n", entry.path().string());
      std::ostringstream bytes;
      bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
      inputs += bwchain::fuzz::try_input(bytes.view());
    }
  }
  bwchain::fuzz::require(inputs > 0, "the target takes some of the inputs");
}
