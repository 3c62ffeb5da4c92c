#include "runtime/io/parquet/codec.h"

#include <dlfcn.h>

#include <filesystem>

#include "stdlib/primitives/outcome.h"

namespace bwchain {

const ParquetCodec& parquet_codec() {
  static const ParquetCodec* const codec = [] {
    const std::filesystem::path prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
    void* const module = dlopen((prefix / "lib/libbwchain_parquet.so").c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* const symbol = module ? dlsym(module, "bwchain_parquet_codec") : nullptr;
    if (!symbol) throw ProcessError("this installation cannot read or write Parquet: {}", dlerror());
    return static_cast<const ParquetCodec*>(symbol);
  }();
  return *codec;
}

}  // namespace bwchain
