#include "runtime/io/text_file.h"

#include <simdutf.h>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "runtime/io/file_errors.h"
#include "runtime/io/transcoder.h"

namespace bwchain {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t block_size = 256 << 10;

struct Unpacked {
  std::size_t taken;
  std::size_t made;
  bool ends_frame;
};

/// `step` unpacks the start of its input into a block, and gives the library's words if the data is damaged.
template <typename Step>
File unpack(const File& packed, std::optional<std::uint64_t> most, const Workers& workers, Step step) {
  const std::uint64_t limit = most.value_or(std::max(always_unpacked_size, packed.size() * max_expansion));
  File unpacked = File::scratch(packed.name());
  std::string block(block_size, '\0');
  bool is_whole = false;
  for (std::uint64_t offset = 0; offset < packed.size(); offset += block_size) {
    const std::string input = packed.read(offset, block_size);
    std::string_view rest = input;
    for (bool holds_more = false; !rest.empty() || holds_more;) {
      workers.stop_if_interrupted();
      const Outcome<Unpacked> done = step(rest, block);
      if (!done) throw ProcessError("{} is damaged and cannot be unpacked: {}", packed.name(), done.error());
      if (unpacked.size() + done->made > limit) {
        if (most) throw UnpacksTooLarge("{} unpacks to more than the limit of {} bytes", packed.name(), limit);
        throw UnpacksTooLarge("{} unpacks to more than {} times its size; if that is right, unpack it first",
                              packed.name(), max_expansion);
      }
      unpacked.append({block.data(), done->made});
      rest.remove_prefix(done->taken);
      is_whole = done->ends_frame;
      holds_more = !is_whole && done->made == block.size();
    }
  }
  if (!is_whole) throw ProcessError("{} is cut off and cannot be unpacked", packed.name());
  return unpacked;
}

File unpack_gzip(const File& packed, std::optional<std::uint64_t> most, const Workers& workers) {
  constexpr int gzip_only = 16;
  z_stream stream{};
  ensure(inflateInit2(&stream, MAX_WBITS + gzip_only) == Z_OK);
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
  return unpack(packed, most, workers, [&](std::string_view input, std::string& block) -> Outcome<Unpacked> {
    stream.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream.avail_in = input.size();
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      return fault("{}", stream.msg ? stream.msg : zError(status));
    }
    const Unpacked done{input.size() - stream.avail_in, block.size() - stream.avail_out, status == Z_STREAM_END};
    if (done.ends_frame) inflateReset(&stream);
    return done;
  });
}

File unpack_zstd(const File& packed, std::optional<std::uint64_t> most, const Workers& workers) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  return unpack(packed, most, workers, [&](std::string_view input, std::string& block) -> Outcome<Unpacked> {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{block.data(), block.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context.get(), &to, &from);
    if (ZSTD_isError(status)) return fault("{}", ZSTD_getErrorName(status));
    return Unpacked{from.pos, to.pos, status == 0};
  });
}

/// It names the byte order, or iconv would drop each U+FEFF in the text and swap the order at each U+FFFE.
std::string marked_encoding(std::string_view start, const std::string& otherwise) {
  if (start.starts_with(utf8_mark)) return utf8_encoding;
  if (start == "\xFF\xFE\0\0"sv) return "UTF-32LE";
  if (start == "\0\0\xFE\xFF"sv) return "UTF-32BE";
  if (start.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (start.starts_with("\xFE\xFF")) return "UTF-16BE";
  return otherwise;
}

void refuse_known_binary(const File& file) {
  static constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"PK\x03\x04",
       "an Excel workbook or another zip archive; read a workbook with `xlsx(...)`, and unpack an archive"},
      {"PAR1\x15", "a Parquet file; read it with `parquet(...)`"},
      {"\xD0\xCF\x11\xE0", "an old or encrypted Excel workbook; save it as .xlsx without a password"},
      {"SQLite format 3\0"sv, "an SQLite database; read it with `database(...)`"},
      {"%PDF-", "a PDF document"},
      {"BZh91AY&SY", "a bzip2 archive; unpack it"},
      {"\xFD\x37zXZ", "an xz archive; unpack it"},
      {"7z\xBC\xAF", "a 7-Zip archive; unpack it"},
  });
  const std::string start = file.read(0, 16);
  for (const auto& [magic, kind] : kinds) {
    if (start.starts_with(magic)) throw ProcessError("{} is not text but {}", file.name(), kind);
  }
}

File to_utf8(const File& encoded, const std::string& encoding, const Workers& workers) {
  Transcoder transcoder(encoding, utf8_encoding);
  File decoded = File::scratch(encoded.name());
  std::string text;
  std::int64_t line = 1;
  for (std::uint64_t offset = 0; offset < encoded.size();) {
    workers.stop_if_interrupted();
    const std::string input = encoded.read(offset, block_size);
    std::string_view rest = input;
    text.clear();
    const bool converts = transcoder.convert(rest, text);
    line += std::ranges::count(text, '\n');
    if (!converts || rest.size() == input.size()) {
      throw ProcessError("{}, line {}: the text is not {}; name the file's encoding with `encoding:`", encoded.name(),
                         line, encoding);
    }
    decoded.append(text);
    offset += input.size() - rest.size();
  }
  return decoded;
}

bool is_gzip(const File& file) { return file.read(0, 2) == "\x1F\x8B"; }

}  // namespace

bool is_compressed(const File& file) {
  const std::string magic = file.read(0, 4);
  // The last starts a frame to be skipped, which is how parallel zstd begins its files.
  return is_gzip(file) || magic == "\x28\xB5\x2F\xFD" || magic == "\x50\x2A\x4D\x18";
}

TextFile open_text_file(const std::filesystem::path& path, const std::string& encoding, const Workers& workers) {
  return as_text(File::open(path), encoding, std::nullopt, workers);
}

TextFile as_text(File file, const std::string& encoding, std::optional<std::uint64_t> most_unpacked,
                 const Workers& workers) {
  if (is_compressed(file)) file = (is_gzip(file) ? unpack_gzip : unpack_zstd)(file, most_unpacked, workers);
  refuse_known_binary(file);
  const std::string actual = marked_encoding(file.read(0, 4), encoding);
  if (!is_utf8_encoding(actual)) file = to_utf8(file, actual, workers);
  const std::size_t start = file.read(0, utf8_mark.size()) == utf8_mark ? utf8_mark.size() : 0;
  return {std::move(file), start};
}

std::optional<BadBytes> find_bad_bytes(std::string_view text) {
  const simdutf::result checked = simdutf::validate_utf8_with_errors(text.data(), text.size());
  const std::size_t valid = checked.error == simdutf::SUCCESS ? text.size() : checked.count;
  if (const std::size_t zero = text.substr(0, valid).find('\0'); zero != std::string_view::npos) {
    return BadBytes{zero,
                    "there is a zero byte, so this is binary data, or text that needs an option such as "
                    "`encoding: \"UTF-16LE\"`"};
  }
  if (valid == text.size()) return std::nullopt;
  return BadBytes{valid, fmt::format("the byte 0x{:02X} is not UTF-8; name the file's encoding, as in "
                                     "`encoding: \"windows-1252\"`",
                                     static_cast<unsigned char>(text[valid]))};
}

}  // namespace bwchain
