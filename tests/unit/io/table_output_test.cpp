#include "tests/unit/io/sample_files.h"

namespace bwchain {
namespace {

const Schema sales({{"item", Type::numc(3), Place::key},
                    {"name", Type::chars(12)},
                    {.name = "origin", .type = int_type, .hidden = true},
                    {"net", Type::fixed(9, 2)},
                    {"day", date_type}});

const std::vector<std::vector<std::string>> sales_rows = {
    {"10", "Größe", "7", "-0.5", "2026-03-02"}, {"20", "a|\"b\", c", "7", "1234", ""}, {"30", "=1\x1b", "7", "", ""}};

std::string output_of(const Schema& schema, const std::vector<std::vector<std::string>>& rows, OutputFormat format) {
  std::string text;
  print_table(schema, SampleTable(schema, rows), format, workers_of(3), [&](std::string_view part) { text += part; });
  return text;
}

TEST_CASE("a table prints as a table literal") {
  CHECK(output_of(sales, sales_rows, OutputFormat::table) ==
        "| item | name         | net     | day        |\n"
        "| 010  | Größe        | -0.50   | 2026-03-02 |\n"
        "| 020  | \"a|\"\"b\"\", c\" | 1234.00 |            |\n"
        "| 030  | =1\\u001b     | 0.00    |            |\n");
}

TEST_CASE("CSV has quotes and guards only where they are needed") {
  CHECK(output_of(sales, sales_rows, OutputFormat::csv) ==
        "item,name,net,day\n010,Größe,-0.50,2026-03-02\n020,\"a|\"\"b\"\", c\",1234.00,\n030,'=1\x1b,0.00,\n");
}

TEST_CASE("JSON has exact numbers, and null for an initial date") {
  CHECK(output_of(sales, sales_rows, OutputFormat::json) == R"([
  {"item": "010", "name": "Größe", "net": -0.50, "day": "2026-03-02"},
  {"item": "020", "name": "a|\"b\", c", "net": 1234.00, "day": null},
  {"item": "030", "name": "=1\u001b", "net": 0.00, "day": null}
]
)");
  CHECK(output_of(sales, {}, OutputFormat::json) == "[]\n");
}

TEST_CASE("rows that look empty or like the header read back") {
  const Schema one({{"a", string_type}});
  const Schema two({{"a", string_type}, {"b", string_type}});
  CHECK(output_of(one, {{""}, {"a"}}, OutputFormat::csv) == "a\n\"\"\na\n");
  CHECK(reading_of(output_of(one, {{""}, {"a"}}, OutputFormat::csv), one) == "/a");
  CHECK(reading_of(output_of(two, {{"", ""}, {"a", "b"}}, OutputFormat::csv), two) == "|/a|b");
}

TEST_CASE("extreme values of every type read back") {
  const Schema schema({{"a", int_type},
                       {"b", Type::fixed(31, 5)},
                       {"c", time_type},
                       {"d", timestamp_type},
                       {"e", bool_type},
                       {"f", float_type},
                       {"g", date_type}});
  const std::vector<std::vector<std::string>> rows = {
      {"-9223372036854775808", "-99999999999999999999999999.99999", "240000", "9999-12-31 23:59:59.999999", "X",
       "5e-324", "99991231"},
      {"", "", "", "", "", "", ""}};
  const SampleFolder folder;
  SampleTable table;
  read_csv(folder.write("a", output_of(schema, rows, OutputFormat::csv)), {}, {schema, workers_of(1), table});
  CHECK(table.bytes() == SampleTable(schema, rows).bytes());
}

TEST_CASE("an export follows its options") {
  const SampleFolder folder;
  export_csv(sales, SampleTable(sales, {sales_rows[0], sales_rows[2]}), folder.path() / "new/out.csv",
             {";", ",", "DD.MM.YYYY", "latin1", false, false}, workers_of(1));
  CHECK(folder.read("new/out.csv") == "010;Gr\366\337e;-0,50;02.03.2026\n030;=1\x1b;0,00;\n");
}

TEST_CASE("a failed export leaves the folder as it was") {
  const SampleFolder folder;
  const SampleTable table(sales, sales_rows);
  const std::filesystem::path file = folder.write("out.csv", "old");
  const auto export_to = [&](const std::filesystem::path& path, const FileOptions& options) {
    export_csv(sales, table, path, options, workers_of(3));
  };
  CHECK_THROWS_WITH(export_to(file, {.encoding = "ascii"}),
                    ContainsSubstring("ascii lacks the first character of `öße"));
  CHECK_THROWS_WITH(export_to(file, {.decimal = "x"}), ContainsSubstring("`decimal:`"));
  CHECK_THROWS_WITH(export_to(file / "below.csv", {}), ContainsSubstring("cannot make the folder"));
  CHECK_THROWS_WITH(export_to(folder.path(), {}), ContainsSubstring("not a regular file"));
  CHECK(folder.read("out.csv") == "old");
  CHECK(std::ranges::distance(std::filesystem::directory_iterator(folder.path())) == 1);
}

}  // namespace
}  // namespace bwchain
