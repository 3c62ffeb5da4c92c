#include "runtime/web/push_request.h"

#include <fmt/ranges.h>

#include <ranges>

#include "compiler/program/vocabulary.h"
#include "compiler/source/characters.h"
#include "runtime/io/text_file.h"

namespace bwchain::web {
namespace {

using Format = Endpoint::Format;

std::string_view stripped(std::string_view text) {
  constexpr std::string_view padding = " \t\"";
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

void take_media_type(std::string_view type, TextBody& body) {
  static constexpr std::array json_lines{"application/x-ndjson", "application/ndjson", "application/jsonl",
                                         "application/x-jsonlines", "application/jsonlines"};
  body.is_json_lines = std::ranges::contains(json_lines, type);
  if (type == "text/tab-separated-values") body.options.separator = "\t";
  if (type == "text/csv" || type == "application/csv" || type == "text/tab-separated-values") {
    body.format = Format::csv;
  } else if (body.is_json_lines || type == "application/json" || type.ends_with("+json")) {
    body.format = Format::json;
  } else if (type == "application/xml" || type == "text/xml" || type.ends_with("+xml")) {
    body.format = Format::xml;
  } else {
    throw HttpError(
        415, "the Content-Type must be text/csv, application/json, application/x-ndjson or application/xml, not `{}`",
        type);
  }
}

void take_content_type(std::string_view header, TextBody& body) {
  const std::string lower = lower_case(header);
  take_media_type(stripped(std::string_view(lower).substr(0, lower.find(';'))), body);
  for (const auto piece : lower | std::views::split(';') | std::views::drop(1)) {
    const std::string_view parameter(piece);
    const std::size_t equals = parameter.find('=');
    const std::string_view name = stripped(parameter.substr(0, equals));
    const std::string_view value = stripped(parameter.substr(equals + 1));
    if (name == "charset") body.options.encoding = value;
    if (name == "header") body.options.header = value != "absent";
  }
}

/// They are the arguments of `csv(...)`, `json(...)` or `xml(...)`.
void take_parameters(const Request& request, TextBody& body) {
  FileOptions& options = body.options;
  const std::map<std::string_view, std::string*> texts{{"separator", &options.separator},
                                                       {"decimal", &options.decimal},
                                                       {"date", &options.date},
                                                       {"encoding", &options.encoding},
                                                       {"record", &options.record}};
  const EndpointEntry& reader = *std::ranges::find(endpoints(), body.format, &EndpointEntry::format);
  for (const auto& [name, value] : request.query) {
    if (!std::ranges::contains(reader.from, name, &Option::name)) {
      throw HttpError(400, "there is no parameter `{}` for {}; it has {}", name, reader.name,
                      fmt::join(reader.from | std::views::transform(&Option::name), ", "));
    }
    if (name != "header") {
      *texts.at(name) = value;
    } else if (value == "true" || value == "false") {
      options.header = value == "true";
    } else {
      throw HttpError(400, "`header` takes true or false, not `{}`", value);
    }
  }
  if (const Outcome<void> valid = validate(options); !valid) throw HttpError(400, "{}", valid.error());
}

std::string idempotency_key(const Request& request) {
  constexpr std::size_t longest = 255;
  const std::string_view key = request.header("idempotency-key");
  if (request.headers.contains("idempotency-key") && (key.empty() || key.size() > longest))
    throw HttpError(400, "an Idempotency-Key has 1 to {} bytes", longest);
  return std::string(key);
}

}  // namespace

Push receive_push(const Call& call, std::size_t longest_body) {
  const Request& request = call.request;
  Push push{{.file = File::scratch("the request body"), .most_unpacked = longest_body}};
  // Not in the braces: if it threw there, GCC 14 would destroy the file twice.
  push.key = idempotency_key(request);
  take_content_type(request.header("content-type"), push.body);
  take_parameters(request, push.body);
  const std::string coding = lower_case(request.header("content-encoding"));
  const bool is_packed = coding == "gzip" || coding == "zstd";
  if (!is_packed && !coding.empty() && coding != "identity")
    throw HttpError(415, "the Content-Encoding must be gzip or zstd, not `{}`", coding);

  File& file = push.body.file;
  call.read_body(longest_body, [&](std::string_view piece) { file.append(piece); });
  if (file.size() == 0) throw HttpError(400, "the request body is empty");
  if (is_packed && !is_compressed(file)) throw HttpError(400, "the request body is not packed with {}", coding);
  return push;
}

}  // namespace bwchain::web
