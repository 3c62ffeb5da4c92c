#include "cli/lsp/server.h"

#include <nlohmann/json.hpp>

#include "cli/lsp/features.h"
#include "cli/lsp/transport.h"
#include "compiler/source/script_files.h"

namespace bwchain::cli {
namespace {

using namespace lsp;

enum ErrorCode : int {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  server_not_initialized = -32002,
};

struct Refusal : std::runtime_error {
  Refusal(ErrorCode code, const std::string& message) : std::runtime_error(message), code(code) {}

  ErrorCode code;
};

/// Null if there is nothing at that path. It makes no copy, which would recurse as deep as the message nests.
const Json& member(const Json& json, std::initializer_list<std::string_view> path) {
  static const Json nothing;
  const Json* value = &json;
  for (const std::string_view name : path) {
    const auto found = value->find(name);
    if (found == value->end()) return nothing;
    value = &*found;
  }
  return *value;
}

Abilities abilities_in(const Json& client) {
  const auto has_markdown = [](const Json& formats) {
    return formats.is_array() && std::find(formats.begin(), formats.end(), "markdown") != formats.end();
  };
  return {
      .markdown_in_hover = has_markdown(member(client, {"hover", "contentFormat"})),
      .markdown_in_completion = has_markdown(member(client, {"completion", "completionItem", "documentationFormat"})),
      .related_information = member(client, {"publishDiagnostics", "relatedInformation"}) == true,
      .nested_symbols = member(client, {"documentSymbol", "hierarchicalDocumentSymbolSupport"}) == true};
}

Json initialize_result() {
  constexpr int whole_text = 1;
  return {{"serverInfo", {{"name", "bwchain"}, {"version", BWCHAIN_VERSION}}},
          {"capabilities",
           {{"positionEncoding", "utf-16"},
            {"textDocumentSync", {{"openClose", true}, {"change", whole_text}, {"save", true}}},
            {"completionProvider", {{"triggerCharacters", Json::array({"."})}}},
            {"hoverProvider", true},
            {"definitionProvider", true},
            {"documentSymbolProvider", true},
            {"documentFormattingProvider", true}}}};
}

Position position_in(const Json& params) {
  const Json& line = member(params, {"position", "line"});
  const Json& character = member(params, {"position", "character"});
  if (!line.is_number_unsigned() || !character.is_number_unsigned())
    throw Refusal(invalid_params, "a position has a line and a character, which count from 0");
  return {line.get<std::size_t>(), character.get<std::size_t>()};
}

std::string uri_in(const Json& params) { return member(params, {"textDocument", "uri"}).get<std::string>(); }

void send(Json message) {
  message["jsonrpc"] = "2.0";
  // A message may quote an imported file that is not UTF-8.
  Transport::send(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

class Server {
 public:
  explicit Server(const Command& command) : workspace_(command.session.parameters) {}

  ExitStatus run() {
    while (!has_exited_) {
      // While the user types faster than a script is checked, only the newest text is.
      if (has_news_ && transport_.is_idle()) guarded(nullptr, [&] { publish_diagnostics(); });
      const std::optional<std::string> content = transport_.receive();
      if (!content) break;
      take(Json::parse(*content, nullptr, false));
    }
    return phase_ == Phase::shut_down ? succeeded : failed;
  }

 private:
  enum class Phase { uninitialized, running, shut_down };

  /// A failure is the answer to the request with this id; with none, it goes to the editor's log.
  template <typename Work>
  static void guarded(const Json* id, const Work& work) {
    const auto refuse = [&](ErrorCode code, std::string_view why) {
      if (id) return send({{"id", *id}, {"error", {{"code", code}, {"message", why}}}});
      send({{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", why}}}});
    };
    try {
      work();
    } catch (const Refusal& refusal) {
      refuse(refusal.code, refusal.what());
    } catch (const Json::exception& error) {
      refuse(invalid_params, error.what());
    } catch (const std::exception& error) {
      refuse(internal_error, error.what());
    }
  }

  void take(const Json& message) {
    const Json& method = member(message, {"method"});
    const Json& given_id = member(message, {"id"});
    const Json id = given_id.is_string() || given_id.is_number() ? given_id : Json();
    const bool is_notification = method.is_string() && !message.contains("id");
    // The server asks nothing, so no answer is of use.
    if (method.is_null() && (message.contains("result") || message.contains("error"))) return;
    guarded(is_notification ? nullptr : &id, [&] {
      if (message.is_discarded()) throw Refusal(parse_error, "the message is not JSON in UTF-8");
      if (is_notification) return notice(method.get<std::string>(), member(message, {"params"}));
      if (!method.is_string() || id.is_null())
        throw Refusal(invalid_request, "a request has a method, and a number or text as its id");
      Json result = answer(method.get<std::string>(), member(message, {"params"}));
      send({{"id", id}, {"result", std::move(result)}});
    });
  }

  Json answer(const std::string& method, const Json& params) {
    if (phase_ == Phase::shut_down) throw Refusal(invalid_request, "the server has been shut down");
    if (method == "initialize") {
      if (std::exchange(phase_, Phase::running) == Phase::running)
        throw Refusal(invalid_request, "the server is initialized already");
      abilities_ = abilities_in(member(params, {"capabilities", "textDocument"}));
      return initialize_result();
    }
    if (phase_ == Phase::uninitialized) throw Refusal(server_not_initialized, "`initialize` comes first");
    if (method == "shutdown") {
      phase_ = Phase::shut_down;
      has_news_ = false;
      return nullptr;
    }
    Features features(workspace_, abilities_);
    if (method == "textDocument/completion") return features.completion(document_in(params), position_in(params));
    if (method == "textDocument/hover") return features.hover(document_in(params), position_in(params));
    if (method == "textDocument/definition") return features.definition(document_in(params), position_in(params));
    if (method == "textDocument/documentSymbol") return features.symbols(document_in(params));
    if (method == "textDocument/formatting") return features.formatting(document_in(params));
    throw Refusal(method_not_found, "there is no method " + method);
  }

  void notice(const std::string& method, const Json& params) {
    if (method == "exit") has_exited_ = true;
    if (phase_ != Phase::running) return;
    if (method == "textDocument/didOpen") {
      set_text(params, member(params, {"textDocument"}));
    } else if (method == "textDocument/didChange") {
      document_in(params);
      for (const Json& change : member(params, {"contentChanges"})) set_text(params, change);
    } else if (method == "textDocument/didClose") {
      workspace_.close(uri_in(params));
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      workspace_.forget_checks();
    } else {
      return;
    }
    has_news_ = true;
  }

  void set_text(const Json& params, const Json& content) {
    if (!member(content, {"range"}).is_null()) throw Refusal(invalid_params, "a change must bring the whole text");
    auto text = member(content, {"text"}).get<std::string>();
    if (text.size() > longest_script) throw Refusal(invalid_params, too_long_script());
    workspace_.set(uri_in(params), member(params, {"textDocument", "version"}).get<std::int64_t>(), std::move(text));
  }

  Document& document_in(const Json& params) {
    const auto found = workspace_.documents().find(uri_in(params));
    if (found == workspace_.documents().end()) throw Refusal(invalid_params, uri_in(params) + " is not open");
    return found->second;
  }

  void publish_diagnostics() {
    has_news_ = false;
    std::map<std::string, Json> by_uri = Features(workspace_, abilities_).diagnostics();
    for (const std::string& uri : std::exchange(with_diagnostics_, {})) by_uri.try_emplace(uri, Json::array());
    for (auto& [uri, diagnostics] : by_uri) {
      if (!diagnostics.empty()) with_diagnostics_.push_back(uri);
      Json params{{"uri", uri}, {"diagnostics", std::move(diagnostics)}};
      if (const auto open = workspace_.documents().find(uri); open != workspace_.documents().end())
        params["version"] = open->second.version;
      send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
    }
  }

  Transport transport_;
  Workspace workspace_;
  Abilities abilities_;
  Phase phase_ = Phase::uninitialized;
  bool has_exited_ = false;
  bool has_news_ = false;
  std::vector<std::string> with_diagnostics_;
};

}  // namespace

ExitStatus serve_editor(const Command& command, Console& /*console*/) { return Server(command).run(); }

}  // namespace bwchain::cli
