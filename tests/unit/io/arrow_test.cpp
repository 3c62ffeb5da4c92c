#include <fmt/ranges.h>

#include <cmath>

#include "compiler/program/values.h"
#include "runtime/io/arrow/arrow_reader.h"
#include "runtime/io/arrow/arrow_writer.h"
#include "tests/unit/io/sample_files.h"

namespace bwchain {
namespace {

/// An array that is made by hand, and its type.
struct Sample {
  const char* format;
  std::int64_t length;
  std::vector<std::string> buffers;  ///< The first tells the nulls, or is empty.
  std::int64_t offset = 0;
  Sample* dictionary = nullptr;

  std::vector<const void*> addresses;
  ArrowSchema schema;
  ArrowArray array;

  void describe() {
    for (const std::string& buffer : buffers) addresses.push_back(buffer.empty() ? nullptr : buffer.data());
    schema = {.format = format, .name = "V"};
    array = {length, -1, offset, std::ssize(addresses), 0, addresses.data()};
    if (!dictionary) return;
    dictionary->describe();
    schema.dictionary = &dictionary->schema;
    array.dictionary = &dictionary->array;
  }
};

template <typename Value>
std::string bytes_of(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

template <typename Value>
Sample sample_of(const char* format, const std::vector<Value>& values) {
  return {format, std::ssize(values), {"", bytes_of(values)}};
}

/// The values of a field "v" between bars, or the message.
std::string read_as(Sample sample, Field field) {
  sample.describe();
  struct Source {
    ArrowSchema* schema;
    ArrowArray* array;
    bool is_read = false;
  } source{&sample.schema, &sample.array};
  ArrowArrayStream stream{.private_data = &source};
  stream.get_schema = [](ArrowArrayStream* self, ArrowSchema* out) {
    *out = {.format = "+s", .n_children = 1, .children = &static_cast<Source*>(self->private_data)->schema};
    return 0;
  };
  stream.get_next = [](ArrowArrayStream* self, ArrowArray* out) {
    Source& from = *static_cast<Source*>(self->private_data);
    *out = {.length = from.array->length, .n_children = 1, .children = &from.array};
    if (!std::exchange(from.is_read, true)) out->release = [](ArrowArray* array) { array->release = nullptr; };
    return 0;
  };
  const Schema schema({std::move(field)});
  SampleTable table;
  try {
    read_arrow(stream, "t", {}, {schema, workers_of(1), table});
  } catch (const ProcessError& error) {
    return error.what();
  }
  std::vector<std::string> values;
  table.for_each(
      [&](const Row& row) { print_value(values.emplace_back(), read_field(schema[0], row), schema[0].type); });
  return fmt::format("{}", fmt::join(values, "|"));
}

std::string read_as(Sample sample, Type type) { return read_as(std::move(sample), Field{"v", type}); }

TEST_CASE("Arrow numbers of every width go by value") {
  CHECK(read_as(sample_of<std::int8_t>("c", {-128, 127}), Type::fixed(5, 2)) == "-128.00|127.00");
  CHECK(read_as(sample_of<std::uint16_t>("e", {0x3C00, 0xC100, 0x2E66}), decimal_type) == "1|-2.5|0.0999755859375");
  CHECK(read_as(sample_of<std::int32_t>("d:9,2,32", {-150, 1}), decimal_type) == "-1.50|0.01");
  CHECK(read_as(sample_of<std::int64_t>("d:18,-2,64", {7, 0}), string_type) == "700|0");
  Sample wide = sample_of<Int128>("d:76,3,256", {-1500, -1, 0, 1});
  wide.length = 2;
  CHECK(read_as(wide, string_type) == "-1.500|340282366920938463463374607431768211.456");
  CHECK_THAT(read_as(wide, decimal_type), ContainsSubstring("t, row 2, field v: ") && ContainsSubstring("38 digits"));
  CHECK(read_as(sample_of<std::int64_t>("tdm", {-86'400'000}), date_type) == "1969-12-31");
  CHECK(read_as(sample_of<std::int32_t>("tts", {86'400}), time_type) == "24:00:00");
  CHECK(read_as(sample_of<std::int64_t>("tss:", {-1}), timestamp_type) == "1969-12-31T23:59:59Z");
  CHECK(read_as(sample_of<double>("g", {NAN}), string_type) == "t, row 1, field v: NaN is not a number");
}

TEST_CASE("Arrow texts are read in every layout, from their offset and with their nulls") {
  const Sample large{"U", 3, {"\x0B", bytes_of<std::int64_t>({0, 1, 3, 4, 6}), "xab?ü"}, 1};
  CHECK(read_as(large, string_type) == "ab||ü");

  const std::string views = bytes_of<std::int32_t>({2, 'h' | 'i' << 8, 0, 0, 13, 0, 0, 2});
  CHECK(read_as({"vu", 2, {"", views, "..thirteen long", bytes_of<std::int64_t>({15})}}, string_type) ==
        "hi|thirteen long");

  Sample words{"u", 2, {"", bytes_of<std::int32_t>({0, 5, 6}), "1.2347"}};
  CHECK(read_as({"c", 3, {"\x05", bytes_of<std::int8_t>({1, 9, 0})}, 0, &words}, decimal_type) == "7|0|1.234");
  CHECK(read_as({"n", 2}, int_type) == "0|0");
}

TEST_CASE("A character that is split between two Arrow texts is a fault of both") {
  CHECK_THAT(
      read_as({"z", 2, {"", bytes_of<std::int32_t>({0, 1, 2}), "ü"}}, string_type),
      ContainsSubstring("row 1, field v: the cell holds bytes that are not UTF-8") && ContainsSubstring("row 2"));
}

TEST_CASE("An Arrow text must be one of its field's letters") {
  const Sample modes{"u", 3, {"", bytes_of<std::int32_t>({0, 1, 1, 2}), "CX"}};
  CHECK(read_as(modes, Field{.name = "v", .type = Type::chars(1), .letters = "CX"}) == "C||X");
  CHECK(read_as(modes, Field{.name = "v", .type = Type::chars(1), .letters = "CU"}) ==
        "t, row 3, field v: `X` is none of C, U");
}

std::string keys_and_data(const SampleTable& table) {
  std::string bytes;
  table.for_each([&](const Row& row) { bytes.append(record_key(row.record)).append(record_data(row.record)); });
  return bytes;
}

TEST_CASE("Records come back from an Arrow stream as they were, typed or as text") {
  const Schema schema({{"id", Type::numc(24), Place::key},
                       {"code", Type::chars(6, 6), Place::key},
                       {"note", string_type},
                       {"flag", bool_type},
                       {"mode", record_mode_type},
                       {"count", int_type},
                       {"net", Type::fixed(9, 3)},
                       {"large", Type::fixed(38, 4)},
                       {"exact", decimal_type},
                       {"share", float_type},
                       {"day", date_type},
                       {"clock", time_type},
                       {"moment", timestamp_type}});
  std::vector<std::vector<std::string>> rows;
  for (int row = 0; row < 1500; ++row) {
    rows.push_back({"", "", "", "", "", "", "", "", "0.00", "", "", "", ""});
    rows.push_back({std::to_string(row), "42", std::string(row % 70, 'x') + "é ", "X", "D", "-9223372036854775808",
                    "-1.234", std::string(34, '9') + ".9999", "1.50", "1e300", "9999-12-31", "24:00:00",
                    "0001-01-01T00:00:00.000001Z"});
  }
  const SampleTable table(schema, rows, 100);
  const Workers workers = workers_of(3);
  for (const bool as_text : {false, true}) {
    ArrowExport source(schema, table, workers, "t", [&](Type) { return as_text; });
    Owned<ArrowArrayStream> stream = source.stream();
    SampleTable copy;
    CHECK(read_arrow(stream, "t", {}, {schema, workers, copy}).rows == rows.size());
    CHECK((keys_and_data(copy) == keys_and_data(table)));
    copy.for_each([&](const Row& row) {
      REQUIRE(record_mode(row.record) == static_cast<RecordMode>(read_field(*schema.find("mode"), row).number));
    });
  }
}

}  // namespace
}  // namespace bwchain
