#include "runtime/io/transcoder.h"

#include <iconv.h>

#include <cerrno>
#include <cstdint>

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

bool is_open(iconv_t descriptor) { return reinterpret_cast<std::intptr_t>(descriptor) != -1; }

}  // namespace

bool is_utf8_encoding(std::string_view name) {
  if (!skip_prefix(name, "utf-8")) skip_prefix(name, "utf8");
  return name.empty();
}

bool is_known_encoding(const std::string& name) {
  if (is_utf8_encoding(name)) return true;
  // Suffixes such as //IGNORE would make iconv drop or replace characters.
  if (name.contains('/')) return false;
  iconv_t descriptor = iconv_open(utf8_encoding, name.c_str());
  return is_open(descriptor) && iconv_close(descriptor) == 0;
}

Transcoder::Transcoder(const std::string& from, const std::string& to) : descriptor_(nullptr, iconv_close) {
  iconv_t descriptor = iconv_open(to.c_str(), from.c_str());
  ensure(is_open(descriptor));
  descriptor_.reset(descriptor);
}

bool Transcoder::convert(std::string_view& input, std::string& output) {
  int error = E2BIG;
  while (error == E2BIG && !input.empty()) {
    std::size_t room = 2 * input.size() + buffer_slack;
    output.resize(output.size() + room);
    char* to = output.data() + output.size() - room;
    char* from = const_cast<char*>(input.data());
    std::size_t left = input.size();
    error = iconv(descriptor_.get(), &from, &left, &to, &room) == SIZE_MAX ? errno : 0;
    input = {from, left};
    output.resize(output.size() - room);
  }
  return error != EILSEQ;
}

}  // namespace bwchain
