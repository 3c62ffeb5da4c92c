#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bwchain::cli::lsp {

/// Messages on standard input and output, each behind a header that gives its length.
class Transport {
 public:
  /// Nothing at the end of the input. Throws if a header is wrong, as the next message cannot be found then.
  std::optional<std::string> receive();
  static void send(std::string_view content);

  bool is_idle() const;

 private:
  std::string input_;
};

}  // namespace bwchain::cli::lsp
