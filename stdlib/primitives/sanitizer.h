#pragma once

namespace bwchain {

/// AddressSanitizer sees only what the system's allocator hands out, so its builds do without pools.
constexpr bool is_sanitized = __has_feature(address_sanitizer);

}  // namespace bwchain
