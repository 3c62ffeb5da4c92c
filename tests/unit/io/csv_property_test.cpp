#include <catch2/generators/catch_generators_range.hpp>
#include <fmt/ranges.h>
#include <hwy/targets.h>

#include <algorithm>
#include <random>

#include "compiler/program/cell.h"
#include "runtime/io/record_builder.h"
#include "tests/unit/io/sample_files.h"

namespace bwchain {
namespace {

using Cells = std::vector<std::string>;

const Schema mixed({{"id", Type::numc(18), Place::key},
                    {"code", Type::chars(8, 8), Place::key},
                    {"note", string_type},
                    {"net", Type::fixed(17, 2)},
                    {"day", date_type},
                    {"count", int_type},
                    {"label", Type::chars(30)},
                    {"rate", Type::fixed(18, 17)},
                    {"share", float_type}});

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t limit) { return engine_() % limit; }

  std::string text(std::initializer_list<std::string_view> parts, std::size_t most) {
    std::string text;
    for (std::size_t count = below(most + 1); count > 0; --count) text += parts.begin()[below(parts.size())];
    return text;
  }

  std::string digits(std::size_t most) { return text({"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}, most); }

  std::string awkward_text(std::size_t most) {
    return text({"a", "bc", "ü", "€", " ", ",", ";", "\t", "|", "\"", "\n", "\r\n", "\r", "'", "=", "-", "5"}, most);
  }

 private:
  std::mt19937 engine_;
};

std::vector<Cells> random_rows(Dice& dice, std::size_t count) {
  std::vector<Cells> rows;
  rows.reserve(count);
  for (std::size_t row = 0; row < count; ++row) {
    rows.push_back({"1" + dice.digits(17), dice.text({"0", "7", "Ä"}, 8), dice.awkward_text(row % 50 == 0 ? 5000 : 30),
                    fmt::format("{}0{}.5", dice.text({"-"}, 1), dice.digits(15)),
                    fmt::format("{:04}-{:02}-{:02}", 1 + dice.below(9999), 1 + dice.below(12), 1 + dice.below(28)),
                    dice.text({"-"}, 1) + "8" + dice.digits(18), dice.awkward_text(15), "0." + dice.digits(17),
                    fmt::format("0{}.25e-{}", dice.digits(12), dice.below(30))});
  }
  return rows;
}

/// Writes what another program might, with no code in common with `write_csv`.
std::string saved_somehow(const std::vector<Cells>& rows, Dice& dice) {
  const char separator = ",;\t|"[dice.below(4)];
  const std::string line_end = dice.below(2) ? "\n" : "\r\n";
  const std::string padding = dice.text({" ", "       "}, 3);
  const bool quotes_all = dice.below(3) == 0;
  const bool is_german = dice.below(2);
  const std::size_t rotation = dice.below(mixed.size());
  const auto line = [&](Cells cells) {
    for (std::string& cell : cells) {
      const std::size_t first = cell.find_first_not_of('\'');
      if (first > 0 && first < cell.size() && std::string_view("=-\t\r").contains(cell[first])) cell.insert(0, "'");
      if (quotes_all || cell.starts_with('"') || without_blanks(cell) != cell ||
          cell.find_first_of({separator, '\r', '\n'}) != std::string::npos) {
        std::string quoted = "\"";
        for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
        cell = quoted + '"';
      }
      cell = fmt::format("{0}{1}{0}", padding, cell);
    }
    std::ranges::rotate(cells, std::next(cells.begin(), static_cast<int>(rotation)));
    return fmt::format("{}{}", fmt::join(cells, std::string(1, separator)), line_end);
  };
  std::string file = dice.text({"\xEF\xBB\xBF"}, 1) + dice.text({"A \"title\n", "\n"}, 2) + line(mixed.names());
  for (Cells cells : rows) {
    if (is_german) {
      for (const int number : {3, 7, 8}) std::ranges::replace(cells[number], '.', ',');
      cells[4] = fmt::format("{}.{}.{}", cells[4].substr(8), cells[4].substr(5, 2), cells[4].substr(0, 4));
    }
    file += line(cells) + (dice.below(20) == 0 ? line_end : "");
  }
  if (dice.below(2)) file.resize(file.size() - line_end.size());
  return dice.below(4) == 0 ? gzipped(file) : file;
}

bool reads_as(const std::filesystem::path& file, const FileOptions& options, const SampleTable& expected) {
  return std::ranges::all_of(std::array{1U, 3U}, [&](unsigned workers) {
    SampleTable table;
    read_csv(file, options, {mixed, workers_of(workers), table});
    return table.bytes() == expected.bytes();
  });
}

TEST_CASE("one table saved in many ways gives the same records") {
  const unsigned seed = GENERATE(Catch::Generators::range(0U, 60U));
  CAPTURE(seed);
  Dice dice(seed);
  const std::vector<Cells> rows = random_rows(dice, seed % 15 == 0 ? 10'000 : 1 + dice.below(40));
  const SampleTable expected(mixed, rows, 700);
  const SampleFolder folder;
  CHECK(reads_as(folder.write("saved.csv", saved_somehow(rows, dice)), {}, expected));

  const FileOptions options{std::string(1, ",;\t|: "[dice.below(6)]), dice.below(2) ? "." : ",",
                            std::array{"", "YYYYMMDD", "DD.MM.YYYY", "MM/DD/YYYY"}[dice.below(4)],
                            std::array{"", "UTF-16", "windows-1252"}[dice.below(3)], dice.below(2) == 0};
  export_csv(mixed, expected, folder.path() / "exported.csv", options, workers_of(3));
  CHECK(reads_as(folder.path() / "exported.csv", options, expected));
}

TEST_CASE("every instruction set of this processor gives the same records") {
  Dice dice(7);
  const std::vector<Cells> rows = random_rows(dice, 300);
  const SampleTable expected(mixed, rows);
  const SampleFolder folder;
  const std::filesystem::path file = folder.write("saved.csv", saved_somehow(rows, dice));
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    CHECK(reads_as(file, {}, expected));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("no row is lost or doubled wherever a chunk ends") {
  const Schema schema({{"id", int_type}, {"note", string_type}});
  const std::string tail = "2,\"a\r\n\"\"b\"\r\n3,5\" c\r\n4,d";
  const std::size_t before_border = GENERATE_COPY(Catch::Generators::range(std::size_t{0}, tail.size() + 3));
  const std::string filling((512 << 10) - 2 - before_border, 'x');
  const std::string rows = reading_of("id,note\n1," + filling + "\n" + tail, schema, {}, 3);
  CHECK(rows.substr(filling.size() + 2) == "/2|a\r\n\"b/3|5\" c/4|d");
}

TEST_CASE("the shortcuts for usual cells agree with read_cell") {
  const Type type = GENERATE(int_type, Type::numc(4), Type::numc(20), Type::fixed(5, 2), Type::fixed(18, 3),
                             Type::fixed(31, 20), float_type, date_type, Type::chars(5), Type::chars(5, 5));
  const CellConventions stated = GENERATE(CellConventions{DecimalMark::point, DateOrder::month_first},
                                          CellConventions{DecimalMark::comma, DateOrder::day_first},
                                          CellConventions{DecimalMark::unknown, DateOrder::unknown});
  const Schema schema({{"value", type}});
  FileConventions conventions(stated, DecimalMark::unknown, [](auto&&...) { return 0; });
  RecordBuilder builder(schema, {0}, conventions);
  Dice dice(1);
  Cells disagreements;
  Arena arena;
  for (int round = 0; round < 20'000; ++round) {
    arena.clear();
    const std::string_view cell = arena.copy(
        type == date_type
            ? dice.text({"2024", "0000", "02", "29", "12", "00", "-02-", ".02.", "/12/", "/29/"}, 4)
            : dice.text({"0", "1", "25", "999", "12345678", ".", ",", ".000", ",500", "-", "e", " ", "ü"}, 6));
    arena.copy("123");
    builder.truncate(0);
    const bool is_taken = builder.append(cell.size(), [&](std::uint32_t) { return cell; });
    const Outcome<Datum> value = read_cell(cell, type, stated, arena);
    const char* const record = value ? encode_record(schema, {&*value, 1}, arena) : nullptr;
    if (is_taken != value.has_value() ||
        (record && builder.records() != std::string_view(record, record_size(record)))) {
      disagreements.push_back(fmt::format("`{}` as {}", cell, type));
    }
  }
  CAPTURE(disagreements);
  CHECK(disagreements.empty());
}

}  // namespace
}  // namespace bwchain
