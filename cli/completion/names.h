#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bwchain::cli {

struct Candidate {
  std::string word;
  std::string description;
};

/// What a script offers for an argument that takes `value`, such as "CHAIN". The script may have mistakes.
std::vector<Candidate> names_in(const std::filesystem::path& script, std::string_view value, std::string_view typed);

}  // namespace bwchain::cli
