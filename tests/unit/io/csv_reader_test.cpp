#include <zstd.h>

#include <algorithm>

#include "tests/unit/io/sample_files.h"

namespace bwchain {
namespace {

using namespace std::string_literals;

const Schema items({{"doc", Type::chars(4), Place::key}, {"name", Type::chars(12)}, {"net", Type::fixed(9, 2)}});
const Schema dated({{"doc", int_type}, {"day", date_type}});

std::string zstd_packed(std::string_view bytes) {
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  return packed;
}

TEST_CASE("a file reads the same however it was saved") {
  const std::string clean = "doc,name,net\n0870,Jörg,1234.50\n2,,0.00\n";
  const std::string files[] = {
      clean,
      "\xEF\xBB\xBF" + clean,
      gzipped(clean.substr(0, 20)) + gzipped(clean.substr(20)),
      zstd_packed(clean),
      "doc,name,net\r\n0870,Jörg,1234.5\r\n2,,\r\n\x1A",
      "doc,name,net\r0870,Jörg,1234.5\r2,,\r",
      "NET;extra;Doc;Name\n1.234,50;x;0870;Jörg\n;;;\n\n0;;2;",
      "Report, \"March\n\ndoc\tname\tnet\n 0870 \t Jörg \t 1,234.50 \n2\t\t\n",
      "sep=^\ndoc^name^net\n0870^Jörg^1234,5\n2^^0\n",
      "\"doc\",\"name\",\"net\"\n\"0870\", \"Jörg\" ,\"1234,5\"\n\"\",\"\",\"\"\n\"2\",\"\",\"\"\n",
      "doc,name,net\n0870,Jörg,1234.50\ndoc,name,net\n2,,0\n",
      "\uFEFFdoc,name,net\n0870,Jörg,1234.50\n\uFEFFdoc,name,net\n2,,0\n",
      "\tdoc\tname\tnet\n0\t0870\tJörg\t1234.5\n1\t2\t\t0\n",
      ("06.06.25  List  1\r\n\r\n\tdoc\tname\t   net\r\n\r\n\t0870\tJörg\t 1.234,50\r\n"
       "\f06.06.25  List  2\r\n\tdoc\tname\tnet\r\n\t   2\r\n"),
      "Table: Z\n-----------\n|doc |name|net     |\n|---------|\n|0870|Jörg|1.234,50|\n|2   |    |        |\n------\n",
  };
  for (const std::string& file : files) {
    CAPTURE(file);
    CHECK(reading_of(file, items) == "0870|Jörg|1234.50/2||0.00");
  }
}

TEST_CASE("the summary counts rows and skipped lines, and progress ends at one") {
  const SampleFolder folder;
  SampleTable table;
  double share = 0;
  const ReadSummary summary = read_csv(folder.write("a", "Title\n\n|doc|day|\n-----\n|1|\n|doc|day|\n|2|\n"), {},
                                       {dated, workers_of(1), table, [&](double done) { share = done; }});
  CHECK(summary.rows == 2);
  CHECK(summary.skipped_lines == 3);
  CHECK(share == 1);
}

TEST_CASE("a faulty row that is kept loses no byte behind a stray quote") {
  const Schema schema(
      {{"a", string_type}, {.name = std::string(fault_field_name), .type = string_type, .hidden = true}});
  CHECK(reading_of("a\n\"x\"ü\"\n", schema).starts_with("x\"ü|"));
}

TEST_CASE("SAP's special values survive") {
  const Schema schema({{"day", date_type}, {"at", time_type}, {"net", Type::fixed(9, 2)}, {"id", Type::chars(6, 6)}});
  CHECK(reading_of("day,at,net,id\n00000000,240000,123.00-,208\n        ,,2.04,A1\n99991231,,,00000001\n", schema) ==
        "|24:00:00|-123.00|000208/|00:00:00|2.04|A1/9999-12-31|00:00:00|0.00|000001");
}

TEST_CASE("a record takes the mode of its mode field, and fields that are not stored need no column") {
  const Schema schema({{"doc", int_type, Place::key}, {"mode", record_mode_type}, {"n", int_type, Place::row_number}});
  const SampleFolder folder;
  SampleTable table;
  read_csv(folder.write("a", "doc,mode\n1,X\n1,\n"), {}, {schema, workers_of(1), table});
  std::vector<RecordMode> modes;
  table.for_each([&](const Row& row) { modes.push_back(record_mode(row.record)); });
  CHECK(modes == std::vector{RecordMode::before, RecordMode::after});
}

TEST_CASE("fields find their columns") {
  const Schema schema(
      {{.name = "size", .type = int_type, .column = "Größe"}, {.name = "note", .type = string_type, .optional = true}});
  CHECK(reading_of("x,GRÖSSE\na,1\n", schema) == "1|");
  CHECK(reading_of("1;a\n2;b\n", schema, {.header = false}) == "1|a/2|b");
  CHECK(reading_of("1\n2\n", schema, {.header = false}) == "1|/2|");
  CHECK(reading_of("doc,day\n", dated).empty());
  CHECK_THAT(reading_of("1,5;a\n", schema, {.header = false}), ContainsSubstring("`separator:`"));
  CHECK_THAT(reading_of("Title\ndoc;name;total\n1;a;2\n", items),
             ContainsSubstring("data.csv, line 2: the header lacks `net`; it has `doc`, `name`, `total`"));
  CHECK_THAT(reading_of("doc,day,DOC\n", dated), ContainsSubstring("`doc` more than once"));
  CHECK(reading_of("", dated) == "data.csv is empty: it has no header line");
}

TEST_CASE("a column with a repeated name, or with none, is found by its number") {
  const Schema schema(
      {{.name = "a", .type = int_type, .column = "Crcy#2"}, {.name = "b", .type = int_type, .column = "#1"}});
  CHECK(reading_of("crcy,,CRCY,\n1,2,3,4\n", schema) == "3|2");
  CHECK(reading_of("crcy,,crcy,crcy#2\n1,2,3,4\n", schema) == "4|2");
}

TEST_CASE("a value that does not fit is a fault, however late it comes") {
  const Schema schema({{"count", int_type}});
  std::string file = "count\n";
  for (int row = 0; row < 30'000; ++row) file += "1\n";
  CHECK(reading_of(file + "2.5\n", schema) == "data.csv, line 30002, field count: `2.5` is not a whole number");
  CHECK(reading_of("doc,name,net\n1,,2.04\n2,,2186.625\n", items) ==
        "data.csv, line 3, field net: `2186.625` has more decimal places than dec(9,2)");
}

TEST_CASE("totals are not loaded as data") {
  const std::string rows = "doc;name;net\n1;a;1.000,50\n2;b;2,00-\n";
  const std::string data = "1|a|1000.50/2|b|-2.00";
  CHECK(reading_of(rows + "Grand Total;;998,50\n;;\n", items) == data);
  CHECK(reading_of(rows + ";Summe:;998,51", items) == data);
  CHECK(reading_of("\tdoc\tname\tnet\n\n\t1\ta\t1.000,50\n*\t1\t\t1.000,50\n\t2\tb\t2-\n**\t\t\t998,50\n", items) ==
        data);
  CHECK(reading_of("|  doc|name|net|\n---\n|  1|a|1.000,50|\n|* 1||1.000,50|\n|  2|b|2-|\n|**||998,50|\n---\n",
                   items) == data);
  CHECK(reading_of("|doc|name|net|\n---\n|1|a|1.000,50|\n|2|b|2-|\n---\n|*||998,50|\n---\n", items) == data);
}

TEST_CASE("a row that only resembles a total is data, and a doubtful one is refused") {
  const std::string rows = "doc,name,net\n1,a,1\n2,b,2\n";
  CHECK(reading_of(rows + "3,Total,3\n", items).ends_with("/3|Total|3.00"));
  CHECK(reading_of(rows + "*,c,4\n", items).ends_with("/*|c|4.00"));
  CHECK_THAT(reading_of(rows + "Sum,,4\n", items), ContainsSubstring("looks like the total"));
  CHECK_THAT(reading_of("name,doc,net\na,1,5\nb,2,5\nTotal,3,7\n", items), ContainsSubstring("looks like the total"));
  CHECK(reading_of(rows + ",,3\n", items).ends_with("/||3.00"));
  CHECK(reading_of(rows + "3,\"c\nSum,x\",3\n", items).ends_with("/3|c\nSum,x|3.00"));
  CHECK_THAT(reading_of(rows + "3,c,4\n,,7\n", items), ContainsSubstring("line 5: `,,7` looks like the total"));
  CHECK_THAT(reading_of("doc,name,net\n1,a,1\nSum,,1\n", items), ContainsSubstring("looks like the total"));
  CHECK_THAT(reading_of(rows + "A,,3\nSum,,3\n", items), ContainsSubstring("with subtotals"));
}

TEST_CASE("a binary file is named as what it is") {
  CHECK_THAT(reading_of("PK\3\4\x14\0"s, items), ContainsSubstring("data.csv is not text but an Excel workbook"));
  CHECK_THAT(reading_of("PAR1\x15\4\x15", items), ContainsSubstring("a Parquet file; read it with `parquet(...)`"));
  CHECK(reading_of("PAR1,doc,day\nx,1,\n", dated) == "1|");
}

TEST_CASE("the decimal mark is the one that the file proves") {
  CHECK(reading_of("doc;name;net\n1;;1.000\n2;;-1.000,00\n", items) == "1||1000.00/2||-1000.00");
  CHECK(reading_of("doc,name,net\n1,,1.000\n", items) == "1||1.00");
  CHECK(reading_of("doc;name;net\n1;;1.000\n", items, {.decimal = ","}) == "1||1000.00");
  CHECK_THAT(reading_of("doc;name;net\n1;1,5;1.000\n", items), ContainsSubstring("state `decimal: "));
  CHECK(reading_of("doc;name;net\n1;;-1.000,00\n2;;12.34\n", items) ==
        "data.csv, line 3, field net: `12.34` is not a number with a decimal comma, which `-1.000,00` in line 2 proves "
        "for this file");
}

TEST_CASE("the order of slashed dates is the one that the file proves") {
  CHECK(reading_of("doc,day\n1,02/03/2026\n2,12/25/2026\n", dated) == "1|2026-02-03/2|2026-12-25");
  CHECK(reading_of("doc,day\n1,02/03/2026\n", dated, {.date = "DD/MM/YYYY"}) == "1|2026-03-02");
  CHECK_THAT(reading_of("doc,day\n1,02/03/2026\n", dated), ContainsSubstring("state `date: "));
  CHECK_THAT(reading_of("doc,day\n1,25/12/2026\n2,12/25/2026\n", dated), ContainsSubstring("`25/12/2026` in line 2"));
}

TEST_CASE("a proof counts from the far end of a file") {
  std::string file = "doc;name;net\n";
  for (int row = 0; row < 100'000; ++row) file += "1;some text;1.000\n";
  const std::string rows = reading_of(file + "2;;0,5\n", items, {}, 3);
  CHECK(rows.starts_with("1|some text|1000.00/"));
  CHECK_FALSE(rows.contains("|1.00"));
}

TEST_CASE("quotes and apostrophes change no value and swallow no row") {
  const std::string header = "doc,name,net\n";
  CHECK(reading_of(header + "1,5\" disk,1\n2,3\" disk,2\n", items) == "1|5\" disk|1.00/2|3\" disk|2.00");
  CHECK(reading_of(header + "1,\" a,\"\"b\"\"\nc\",1\n", items) == "1| a,\"b\"\nc|1.00");
  CHECK(reading_of(header + "1,'s-Graven,1\n2,'=1+1,2\n3,''=1,3\n", items) ==
        "1|'s-Graven|1.00/2|=1+1|2.00/3|'=1|3.00");
  CHECK(reading_of("\tdoc\tname\tnet\n\n\t1\t\"Big\" box\n\t2\t\"a\"\n", items) == "1|\"Big\" box|0.00/2|\"a\"|0.00");
  CHECK_THAT(reading_of(header + "1,a,1\n2,\"b,2\n3,c,3\n", items),
             ContainsSubstring("line 3: a quote is never closed"));
  CHECK_THAT(reading_of(header + "1,\"a,1\n2,5\" disk,2\n", items),
             ContainsSubstring("line 2: text follows a closing"));
  CHECK_THAT(reading_of(header + "1,\"a,1\n2,b 5\",2\n", items), ContainsSubstring("line 2: a quote joins lines"));
  CHECK_THAT(reading_of("doc,day,\"note\n1,,a\n2,,\"b\"\n", dated), ContainsSubstring("line 1: a quote in the header"));
}

TEST_CASE("a row must have the cells of the header") {
  CHECK(reading_of("doc,day\n1\n2,,\n", dated) ==
        "data.csv, line 2: the row has 1 cell instead of 2: `1`\n"
        "data.csv, line 3: the row has 3 cells instead of 2: `2,,`; a cell that holds the separator needs quotes");
  CHECK_THAT(reading_of("\tdoc\tday\n\n\t1\nbroken\n", dated), ContainsSubstring("line 4: `broken` does not start"));
}

TEST_CASE("faults are listed by line, the first 20 only, on any number of workers") {
  std::string file = "doc,day,note\n";
  for (int row = 0; row < 30'000; ++row) file += "1,20260302,\"two lines\nof text that fill the file\"\n";
  CHECK(reading_of(file + "2.5,,\n", dated, {}, 3) == "data.csv, line 60002, field doc: `2.5` is not a whole number");
  for (int row = 0; row < 200'000; ++row) file += "x,y,z\n";
  const std::string message = reading_of(file + "\xFF\n", dated);
  CHECK(std::ranges::count(message, '\n') == 20);
  CHECK(message.starts_with("data.csv, line 60002, field doc: `x` is not a number\ndata.csv, line 60002, field day"));
  CHECK(message.ends_with("these are the first 20 faults"));
  CHECK(reading_of(file + "\xFF\n", dated, {}, 3) == message);
}

TEST_CASE("an encoding is stated or marked, and never guessed") {
  const std::string latin = "doc,name,net\n1,a,1\n2,J\xF6rg,2\n";
  CHECK(reading_of(latin, items, {.encoding = "windows-1252"}) == "1|a|1.00/2|Jörg|2.00");
  CHECK_THAT(reading_of(latin, items), ContainsSubstring("line 3: the byte 0xF6") && ContainsSubstring("`encoding:"));
  CHECK_THAT(reading_of(latin, items, {.encoding = "ascii"}), ContainsSubstring("line 3: the text is not ascii"));
  std::string wide;
  for (const char c : latin) wide += {c, '\0'};
  CHECK(reading_of("\xFF\xFE" + wide, items) == "1|a|1.00/2|Jörg|2.00");
  CHECK_THAT(reading_of(wide, items), ContainsSubstring("line 1: there is a zero byte"));
  CHECK_THAT(reading_of("doc,day\n1,\0\n"s, dated), ContainsSubstring("line 2: there is a zero byte"));
}

TEST_CASE("damaged archives are refused") {
  for (const std::string& packed : {gzipped("doc,day\n1,\n"), zstd_packed("doc,day\n1,\n")}) {
    CHECK_THAT(reading_of(packed.substr(0, packed.size() - 3), dated), ContainsSubstring("data.csv is cut off"));
    CHECK_THAT(reading_of(packed + "trailing text", dated), ContainsSubstring("data.csv is damaged"));
  }
}

TEST_CASE("limits are named when they are passed") {
  const Schema notes({{"id", string_type, Place::key}, {"note", string_type}});
  const std::string megabyte(1 << 20, 'x');
  CHECK(reading_of("id,note\n1," + megabyte + "\n2,b\n", notes, {}, 3).size() == megabyte.size() + 6);
  CHECK_THAT(reading_of("id,note\n" + megabyte + ",a\n", notes), ContainsSubstring("line 2: the record is too large"));
  CHECK_THAT(reading_of("id,note\n1,\"" + std::string(18 << 20, 'x'), notes, {}, 3),
             ContainsSubstring("line 2: the row takes more than 16 MiB"));
  const std::string frame = zstd_packed(megabyte);
  std::string frames;
  for (int count = 0; count < 257; ++count) frames += frame;
  CHECK_THAT(reading_of(frames, notes), ContainsSubstring("more than 250 times its size"));
}

TEST_CASE("wrong options and missing files are refused") {
  CHECK(validate({";", ",", "dd.mm.yyyy", "latin1"}));
  CHECK_THAT(reading_of("", dated, {.separator = ";;"}), ContainsSubstring("`separator:` takes"));
  CHECK_THAT(reading_of("", dated, {.decimal = "x"}), ContainsSubstring("`decimal:` takes"));
  CHECK_THAT(reading_of("", dated, {.date = "DD/MM/YY"}), ContainsSubstring("`date:` takes"));
  CHECK_THAT(reading_of("", dated, {.encoding = "ascii//IGNORE"}), ContainsSubstring("`encoding:` takes"));
  const SampleFolder folder;
  SampleTable table;
  CHECK_THROWS_WITH(read_csv(folder.path() / "none", {}, {dated, workers_of(1), table}),
                    ContainsSubstring("none: No such file"));
  CHECK_THROWS_WITH(read_csv(folder.path(), {}, {dated, workers_of(1), table}), ContainsSubstring("not a regular"));
}

}  // namespace
}  // namespace bwchain
