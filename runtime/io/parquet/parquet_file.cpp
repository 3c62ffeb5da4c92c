#include "runtime/io/parquet/parquet_file.h"

#include <algorithm>

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

constexpr std::int64_t most_columns = 100'000;
constexpr int most_expansion = 1000;
constexpr std::uint64_t always_allowed_size = std::uint64_t{2} << 30;

constexpr double most_batch_rows = 8 << 10;
constexpr double batch_bytes = 4 << 20;
constexpr double least_value_size = 4;

/// The library's words may quote bytes of the file.
std::string shown_cause(const std::exception& error) {
  std::string cause = std::string(std::string_view(error.what()).substr(0, 200));
  cause.erase(std::min(cause.find('\n'), cause.size()));
  std::ranges::replace_if(cause, [](char c) { return c < ' ' || c > '~'; }, '?');
  return cause;
}

/// Runs a call into the module, and words its failure.
template <typename Call>
auto attempt(Call call) -> Outcome<decltype(call())> {
  try {
    return call();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const UnsupportedParquet& error) {
    return fault("cannot be read ({})", shown_cause(error));
  } catch (const std::exception& error) {
    return fault("is damaged ({})", shown_cause(error));
  }
}

}  // namespace

template <typename Read>
auto ParquetFile::from_footer(Read read) const {
  auto result = attempt(read);
  if (!result) throw ProcessError("{} {}", name(), result.error());
  return *std::move(result);
}

ParquetFile::ParquetFile(const std::filesystem::path& path) : file_(File::open(path)) {
  require_magic();
  const ParquetCodec& codec = parquet_codec();
  input_ = from_footer([&] { return codec.open(file_.descriptor()); });
  schema_ = from_footer([&] { return input_->schema(); });
  if (schema_.n_children > most_columns) throw ProcessError("{} has more than {} columns", name(), most_columns);
}

void ParquetFile::require_magic() const {
  constexpr std::string_view magic = "PAR1";
  const std::string start = file_.read(0, magic.size());
  if (start.empty()) throw ProcessError("{} is empty, and so not a Parquet file", name());
  if (start == "PARE") throw ProcessError("{} is encrypted; save it without encryption", name());
  if (start != magic) throw ProcessError("{} is not a Parquet file: it does not start with `PAR1`", name());
  if (file_.size() < 3 * magic.size() || file_.read(file_.size() - magic.size(), magic.size()) != magic) {
    throw ProcessError("{} is cut short or still being written: it lacks the footer of a Parquet file", name());
  }
}

std::vector<ParquetFile::Batch> ParquetFile::plan(std::span<const std::uint32_t> columns) {
  const std::vector<std::uint64_t> groups = from_footer([&] { return input_->row_group_sizes(); });
  double rows = 0;
  double bytes = 0;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const auto count = static_cast<double>(groups[group]);
    rows += count;
    for (const std::uint32_t column : columns) {
      const std::uint64_t size = from_footer([&] { return input_->unpacked_size(group, column); });
      bytes += std::max(static_cast<double>(size), count * least_value_size);
    }
  }
  limit_expansion(bytes);
  const auto size = static_cast<std::size_t>(std::clamp(batch_bytes * rows / (bytes + 1), 1.0, most_batch_rows));
  input_->set_batch_size(size);
  std::vector<Batch> batches;
  std::uint64_t next_row = 1;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (std::uint64_t done = 0; done < groups[group]; done += size) {
      const std::uint64_t left = groups[group] - done;
      batches.push_back({group, done / size, std::min<std::size_t>(size, left), next_row + done, left <= size});
    }
    next_row += groups[group];
  }
  return batches;
}

Outcome<ParquetCursor::Batch> ParquetFile::decode(const Batch& batch, std::uint32_t column,
                                                  std::unique_ptr<ParquetCursor>& cursor) const {
  Outcome<ParquetCursor::Batch> values = attempt([&] {
    std::unique_ptr<ParquetCursor> taken = batch.number == 0 ? input_->open(batch.group, column) : std::move(cursor);
    ParquetCursor::Batch next = taken->next(batch.rows);
    if (!batch.is_last) cursor = std::move(taken);
    return next;
  });
  if (values) return values;
  return fault("from here on, the column {} {}", shown_cell(schema_.children[column]->name), values.error());
}

void ParquetFile::limit_expansion(double bytes) const {
  if (bytes <= static_cast<double>(std::max(always_allowed_size, file_.size() * most_expansion))) return;
  throw ProcessError("{} unpacks to more than {} times its size and more than {} GiB; split it into several files",
                     name(), most_expansion, always_allowed_size >> 30);
}

}  // namespace bwchain
