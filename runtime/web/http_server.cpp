#include "runtime/web/http_server.h"

#define CPPHTTPLIB_LISTEN_BACKLOG 1024
#include <httplib.h>
#include <nlohmann/json.hpp>
#include <poll.h>

#include <future>
#include <list>

#include "compiler/source/characters.h"
#include "runtime/web/connection.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain::web {
namespace {

using namespace std::chrono_literals;
using Phase = Connection::Phase;

/// The library's own stream has a timeout only for each read, so a trickle could hold a thread, and a stop, for ever.
class Stream final : public httplib::Stream {
 public:
  Stream(int socket, const Pressure& pressure) : connection(socket, pressure) {}

  bool is_readable() const override { return true; }
  bool wait_readable() const override { return true; }
  bool wait_writable() const override { return true; }
  ssize_t read(char* to, std::size_t size) override {
    const std::size_t count = connection.read({to, size});
    return count > 0 ? static_cast<ssize_t>(count) : -1;
  }
  ssize_t write(const char* bytes, std::size_t size) override {
    return connection.write({bytes, size}) ? static_cast<ssize_t>(size) : -1;
  }
  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    httplib::detail::get_remote_ip_and_port(socket(), ip, port);
  }
  void get_local_ip_and_port(std::string& ip, int& port) const override {
    httplib::detail::get_local_ip_and_port(socket(), ip, port);
  }
  socket_t socket() const override { return connection.socket(); }
  time_t duration() const override { return 0; }

  Connection connection;
};

/// One request and its answer.
struct Exchange {
  Connection& connection;
  Call call;
  std::string repeated_parameter;
  bool is_last = false;
};

/// The library gives its handlers no way to the connection.
thread_local Exchange* under_way = nullptr;

void set_error(httplib::Response& out, int status, std::string_view message) {
  const nlohmann::json body{{"error", message}};
  out.status = status;
  out.set_content(body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n', "application/json");
  if (status == httplib::Unauthorized_401) out.set_header("WWW-Authenticate", "Bearer");
  if (status == httplib::ServiceUnavailable_503) out.set_header("Retry-After", "1");
}

/// Copies the head, and leaves the library only what it needs to find the end of the body.
void take_head(httplib::Request& in, Exchange& exchange) {
  Request& request = exchange.call.request;
  request.method = in.method == "HEAD" ? "GET" : in.method;
  request.path = std::exchange(in.path, "/");
  for (const auto& [name, value] : in.params) {
    if (!request.query.emplace(name, value).second) exchange.repeated_parameter = name;
  }
  for (const auto& [name, value] : in.headers) {
    const auto [known, is_new] = request.headers.emplace(lower_case(name), value);
    if (!is_new) known->second += ", " + value;
  }
  in.ranges.clear();
  for (const char* name : {"Expect", "Content-Type", "Content-Encoding", "Upgrade"}) in.headers.erase(name);
  if (!in.has_header("Content-Length") && !in.has_header("Transfer-Encoding")) in.set_header("Content-Length", "0");
  exchange.connection.begin(Phase::body);
}

void read_body(Exchange& exchange, const httplib::ContentReader& reader, std::size_t most,
               const std::function<void(std::string_view)>& take) {
  const Request& request = exchange.call.request;
  const auto refuse_above_limit = [&](std::size_t size) {
    if (size > most) throw HttpError(413, "the request body is longer than the limit of {} bytes", most);
  };
  const std::string_view coding = request.header("transfer-encoding");
  if (!coding.empty() && lower_case(coding) != "chunked") throw HttpError(400, "the only Transfer-Encoding is chunked");
  if (const std::string_view length = request.header("content-length"); !length.empty()) {
    std::size_t size = SIZE_MAX;
    if (std::from_chars(length.begin(), length.end(), size).ptr != length.end())
      throw HttpError(400, "Content-Length is not a number");
    refuse_above_limit(size);
  }
  if (lower_case(request.header("expect")) == "100-continue")
    exchange.connection.write("HTTP/1.1 100 Continue\r\n\r\n");
  std::size_t size = 0;
  const bool is_whole = reader([&](const char* bytes, std::size_t count) {
    refuse_above_limit(size += count);
    take({bytes, count});
    return true;
  });
  if (!is_whole) throw HttpError(408, "the request body is incomplete or has come too slowly; send it again");
}

}  // namespace

class HttpServer::Library final : public httplib::Server {
 public:
  Library(const std::string& address, int wanted_port, HttpServer::Handler handler) : handler_(std::move(handler)) {
    set_up();
    errno = 0;
    const bool is_bound = wanted_port == 0 ? (port = bind_to_any_port(address, AI_NUMERICHOST)) > 0
                                           : bind_to_port(address, port = wanted_port, AI_NUMERICHOST);
    if (!is_bound) {
      throw ProcessError("cannot listen on {}, port {}: {}", address, wanted_port,
                         errno == 0 ? "that is not an IP address" : std::generic_category().message(errno));
    }
    httplib::detail::set_nonblocking(svr_sock_, true);
    acceptor_ = std::thread([this] { accept_clients(); });
  }

  ~Library() override {
    pressure_.is_stopping = true;
    acceptor_.join();
    ::close(svr_sock_);
    clients_.clear();
  }

  int port = 0;

 private:
  void set_up() {
    // The default is SO_REUSEPORT, with which two servers would share a port.
    set_socket_options([](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
    set_tcp_nodelay(true);
    set_payload_max_length(SIZE_MAX);
    set_keep_alive_max_count(1000);
    set_default_headers({{"Content-Security-Policy",
                          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
                          "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
                         {"X-Content-Type-Options", "nosniff"},
                         {"X-Frame-Options", "DENY"},
                         {"Cache-Control", "no-store"},
                         {"Referrer-Policy", "no-referrer"},
                         {"Cross-Origin-Resource-Policy", "same-origin"},
                         {"Cross-Origin-Opener-Policy", "same-origin"}});
    set_pre_routing_handler([this](const httplib::Request& in, httplib::Response& out) {
      if (in.method == "POST") return HandlerResponse::Unhandled;
      under_way->call.read_body = [](std::size_t, const auto&) {};
      answer(*under_way, out);
      return HandlerResponse::Handled;
    });
    Post("/", [this](const httplib::Request&, httplib::Response& out, const httplib::ContentReader& reader) {
      under_way->call.read_body = std::bind_front(read_body, std::ref(*under_way), std::cref(reader));
      answer(*under_way, out);
    });
    set_error_handler([](const httplib::Request&, httplib::Response& out) {
      if (!out.body.empty()) return HandlerResponse::Unhandled;
      set_error(out, out.status, "the head of the request is malformed, too long or incomplete");
      return HandlerResponse::Handled;
    });
    set_post_routing_handler([](const httplib::Request&, httplib::Response& out) {
      under_way->is_last = out.get_header_value("Connection") == "close";
      under_way->connection.begin(Phase::answer);
    });
  }

  void answer(Exchange& exchange, httplib::Response& out) const {
    try {
      if (!exchange.repeated_parameter.empty())
        throw HttpError(400, "the parameter `{}` is given twice", exchange.repeated_parameter);
      Response response = handler_(exchange.call);
      out.status = response.status;
      out.set_content(std::move(response.body), response.content_type);
    } catch (const HttpError& error) {
      set_error(out, error.status, error.what());
    } catch (const std::exception& error) {
      set_error(out, httplib::InternalServerError_500, error.what());
    }
  }

  void talk(int socket) {
    Stream stream(socket, pressure_);
    std::string address;
    int local_port = 0;
    stream.get_local_ip_and_port(address, local_port);
    for (std::size_t left = keep_alive_max_count_; left > 0; --left) {
      Exchange exchange{stream.connection, {.local_address = address}};
      under_way = &exchange;
      stream.connection.begin(Phase::head);
      bool is_closed = false;
      const bool has_answered = process_request(stream, "", 0, address, local_port, left == 1 || pressure_.is_crowded,
                                                is_closed, [&](httplib::Request& in) { take_head(in, exchange); });
      if (!has_answered || is_closed || exchange.is_last) break;
    }
    under_way = nullptr;
    stream.connection.linger();
  }

  void accept_clients() {
    constexpr int slice_in_milliseconds = 50;
    while (!pressure_.is_stopping) {
      pollfd listening{svr_sock_, POLLIN, 0};
      const bool has_caller = ::poll(&listening, 1, slice_in_milliseconds) > 0;
      clients_.remove_if([](const auto& client) { return client.wait_for(0s) == std::future_status::ready; });
      pressure_.is_crowded = has_caller && clients_.size() >= most_connections;
      if (has_caller && (pressure_.is_crowded || !accept_client())) std::this_thread::sleep_for(10ms);
    }
  }

  bool accept_client() {
    const int socket = ::accept4(svr_sock_, nullptr, nullptr, SOCK_CLOEXEC);
    if (socket < 0) return false;
    try {
      clients_.push_back(std::async(std::launch::async, [this, socket] { talk(socket); }));
      return true;
    } catch (const std::system_error&) {
      ::close(socket);
      return false;
    }
  }

  HttpServer::Handler handler_;
  Pressure pressure_;
  std::list<std::future<void>> clients_;
  std::thread acceptor_;
};

HttpServer::HttpServer(const std::string& address, int port, Handler handler)
    : library_(std::make_unique<Library>(address, port, std::move(handler))) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return library_->port; }

}  // namespace bwchain::web
