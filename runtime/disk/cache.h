#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

namespace bwchain {

/// The numbers in `file`, if they are whole and of this version. Else those of `make`, which are then put there.
/// The file is never synced, and nothing that happens to it can fail a process or change a result.
std::vector<std::uint64_t> cached(const std::filesystem::path& file, std::uint64_t version,
                                  const std::function<std::vector<std::uint64_t>()>& make);

}  // namespace bwchain
