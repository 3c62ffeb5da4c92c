#include "tests/fuzz/target.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return bwchain::fuzz::try_input({reinterpret_cast<const char*>(data), size}) ? 0 : -1;
}
