#include "runtime/io/documents/xlsx/zip_archive.h"

#include <dlfcn.h>
#include <unistd.h>
#include <zip.h>

#include "runtime/io/text_file.h"
#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

/// It is loaded on first use, since the OpenSSL that it brings would delay the start of every run.
void* libzip_symbol(const char* name) {
  static void* const library = dlopen(LIBZIP_SONAME, RTLD_LAZY | RTLD_LOCAL);
  void* const symbol = library ? dlsym(library, name) : nullptr;
  if (!symbol) throw ProcessError("workbooks need the library {}, which cannot be loaded", LIBZIP_SONAME);
  return symbol;
}

#define LIBZIP(function) reinterpret_cast<decltype(&(function))>(libzip_symbol(#function))

template <typename T, typename Result>
auto owned(T* pointer, Result (*release)(T*)) {
  return std::unique_ptr<T, Result (*)(T*)>(pointer, release);
}

/// Of its own descriptor, for the library to close.
std::FILE* stream_of(const File& file) {
  std::FILE* const stream = fdopen(dup(file.descriptor()), "rb");
  if (!stream) throw ProcessError("cannot open {}: {}", file.name(), std::generic_category().message(errno));
  return stream;
}

}  // namespace

ZipArchive::ZipArchive(const File& file, const Workers& workers)
    : name_(file.name()), size_(file.size()), workers_(workers), archive_(nullptr, LIBZIP(zip_discard)) {
  zip_source_t* const source = LIBZIP(zip_source_filep_create)(stream_of(file), 0, ZIP_LENGTH_TO_END, nullptr);
  if (!source) throw std::bad_alloc();
  archive_.reset(LIBZIP(zip_open_from_source)(source, ZIP_RDONLY, nullptr));
  if (archive_) return;
  LIBZIP(zip_source_free)(source);
  throw ProcessError("{} is cut off or damaged: the list of its parts cannot be read", name_);
}

bool ZipArchive::has(const std::string& part) const {
  return LIBZIP(zip_name_locate)(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

void ZipArchive::parse(const std::string& part, XmlHandler& handler,
                       const std::function<void(double)>& progress) const {
  const auto unreadable = [&](const char* cause) {
    return ProcessError("{} is damaged: cannot read its part {}: {}", name_, shown_cell(part), cause);
  };
  zip_stat_t stated;
  if (LIBZIP(zip_stat)(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &stated) != 0) throw unreadable("it is missing");
  if (stated.encryption_method != ZIP_EM_NONE) throw ProcessError("{} is encrypted; save it without a password", name_);
  if (stated.size > std::max(always_unpacked_size, size_ * max_expansion)) {
    throw ProcessError("{} unpacks to more than {} times its size", name_, max_expansion);
  }
  const auto file = owned(LIBZIP(zip_fopen_index)(archive_.get(), stated.index, 0), LIBZIP(zip_fclose));
  if (!file) throw unreadable(LIBZIP(zip_strerror)(archive_.get()));
  std::uint64_t done = 0;
  const auto read = [&](std::span<char> block) {
    const zip_int64_t size = LIBZIP(zip_fread)(file.get(), block.data(), block.size());
    if (size < 0) throw unreadable(LIBZIP(zip_file_strerror)(file.get()));
    done += size;
    if (done > stated.size) throw unreadable("it is larger than the archive says");
    if (progress && size > 0) progress(static_cast<double>(done) / static_cast<double>(stated.size));
    return static_cast<std::size_t>(size);
  };
  parse_xml(read, fmt::format("{} is damaged in its part {}", name_, shown_cell(part)), handler, workers_);
}

void write_zip(std::span<const ZipPart> parts, const Workers& workers, PendingFile& out) {
  constexpr int quick_compression = 2;
  constexpr std::uint16_t first_dos_day = 1 << 5 | 1;
  const auto packed = owned(LIBZIP(zip_source_buffer_create)(nullptr, 0, 0, nullptr), LIBZIP(zip_source_free));
  if (!packed) throw std::bad_alloc();
  auto archive = owned(LIBZIP(zip_open_from_source)(packed.get(), ZIP_TRUNCATE, nullptr), LIBZIP(zip_discard));
  if (!archive) throw std::bad_alloc();
  LIBZIP(zip_source_keep)(packed.get());
  zip_t* const zip = archive.get();
  const auto require = [&](bool has_worked) {
    if (has_worked) return;
    workers.stop_if_interrupted();
    throw ProcessError("cannot write {}: {}", out.name(), LIBZIP(zip_strerror)(zip));
  };
  for (const ZipPart& part : parts) {
    zip_source_t* const source = part.file ? LIBZIP(zip_source_filep)(zip, stream_of(*part.file), 0, ZIP_LENGTH_TO_END)
                                           : LIBZIP(zip_source_buffer)(zip, part.text.data(), part.text.size(), 0);
    require(source != nullptr);
    const zip_int64_t index = LIBZIP(zip_file_add)(zip, part.name.c_str(), source, 0);
    if (index < 0) LIBZIP(zip_source_free)(source);
    require(index >= 0 && LIBZIP(zip_set_file_compression)(zip, index, ZIP_CM_DEFLATE, quick_compression) == 0 &&
            LIBZIP(zip_file_set_dostime)(zip, index, 0, first_dos_day, 0) == 0);
  }
  const auto is_interrupted = [](zip_t*, void* state) -> int { return static_cast<Workers*>(state)->interrupted(); };
  Workers watched = workers;
  require(LIBZIP(zip_register_cancel_callback_with_state)(zip, is_interrupted, nullptr, &watched) == 0);
  require(LIBZIP(zip_close)(zip) == 0);
  std::ignore = archive.release();

  ensure(LIBZIP(zip_source_open)(packed.get()) == 0);
  std::string block(1 << 20, '\0');
  while (const zip_int64_t size = LIBZIP(zip_source_read)(packed.get(), block.data(), block.size())) {
    ensure(size > 0);
    out.append({block.data(), static_cast<std::size_t>(size)});
  }
}

}  // namespace bwchain
