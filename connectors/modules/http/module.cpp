// The server is cpp-httplib's, with a thread for each connection.
#include "connectors/modules/http/module.h"

#include <httplib.h>

#include <ranges>

#include "connectors/module.h"
#include "connectors/modules/http/connections.h"

namespace penstock::connectors {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kSilenceLimit{15};
constexpr std::chrono::seconds kBodyTimeLimit{120};
constexpr std::chrono::milliseconds kSweepInterval{250};
constexpr size_t kRequestsPerConnection = 100'000;

class ConnectionQueue final : public httplib::TaskQueue {
 public:
  explicit ConnectionQueue(Connections& connections) : connections_(connections) {}

  bool enqueue(std::function<void()> serve) override { return connections_.start(std::move(serve)); }
  void on_idle() override { connections_.cut_overdue(); }
  void shutdown() override { connections_.wait_for_all(); }

 private:
  Connections& connections_;
};

// The library limits each silence, but not the time that a request's headers take. Only this private
// function sees a connection's socket before they have come, so the file is built without access control.
template <class Base>
class Watched final : public Base {
 public:
  template <class... Arguments>
  explicit Watched(Connections& connections, Arguments... arguments)
      : Base(arguments...), connections_(connections) {}

 private:
  bool process_and_close_socket(socket_t socket) override {
    const Connections::Watch watch(connections_, socket);
    return Base::process_and_close_socket(socket);
  }

  Connections& connections_;
};

HttpError body_too_large(size_t limit) {
  return {413, "ERR_PAYLOAD_TOO_LARGE",
          "the body is larger than the limit of " + std::to_string(limit) + " bytes"};
}

class Request final : public HttpRequest {
 public:
  Request(const httplib::Request& request, const httplib::ContentReader* reader, size_t max_body_bytes)
      : request_(request), headers_(request.headers), reader_(reader), max_body_bytes_(max_body_bytes) {
    // The library would act on these, by decompressing with no limit of its own or by parsing a form.
    auto& seen_by_library = const_cast<httplib::Headers&>(request.headers);
    seen_by_library.erase("Content-Encoding");
    seen_by_library.erase("Content-Type");
  }

  std::string_view method() const override { return request_.method; }

  std::vector<std::string> path() const override {
    std::vector<std::string> segments;
    for (const auto segment : std::views::split(request_.target.substr(0, request_.target.find('?')), '/')) {
      if (!segment.empty())
        segments.push_back(httplib::decode_path_component({segment.begin(), segment.end()}));
    }
    return segments;
  }

  std::optional<std::string> header(const std::string& name) const override {
    const auto found = headers_.find(name);
    return found != headers_.end() ? std::optional(found->second) : std::nullopt;
  }

  std::optional<std::string> parameter(const std::string& name) const override {
    return request_.has_param(name) ? std::optional(request_.get_param_value(name)) : std::nullopt;
  }

  std::string read_body() override {
    const size_t declared = request_.get_header_value_u64("Content-Length");
    if (declared > max_body_bytes_) throw body_too_large(max_body_bytes_);
    std::string body;
    body.reserve(declared);
    const auto deadline = Clock::now() + kBodyTimeLimit;
    const auto take = [&](const char* bytes, size_t size) {
      body.append(bytes, size);
      return Clock::now() < deadline;
    };
    // The library ends a chunked body at the limit, and then answers 413 whatever is said here.
    if (reader_ != nullptr && !(*reader_)(take)) {
      throw HttpError(408, "ERR_INCOMPLETE_BODY", "the body was cut short, or took too long to arrive");
    }
    return body;
  }

 private:
  const httplib::Request& request_;
  const httplib::Headers headers_;
  const httplib::ContentReader* reader_;
  const size_t max_body_bytes_;
};

void send(HttpResponse response, httplib::Response& out) {
  out.status = response.status;
  if (response.status == 429 || response.status == 503) out.set_header("Retry-After", "1");
  if (response.status == 401) out.set_header("WWW-Authenticate", "Bearer");
  out.set_content(std::move(response.body), response.content_type);
}

std::unique_ptr<httplib::Server> make_server(const HttpOptions& options, Connections& connections) {
  if (options.certificate_file.empty()) return std::make_unique<Watched<httplib::Server>>(connections);
  auto server = std::make_unique<Watched<httplib::SSLServer>>(connections, options.certificate_file.c_str(),
                                                              options.key_file.c_str());
  if (!server->is_valid()) {
    throw Failure("could not use the certificate \"" + options.certificate_file + "\" with the key \"" +
                      options.key_file + "\"",
                  "Both must be readable PEM files, and the key must be the certificate's.");
  }
  return server;
}

class Server final : public HttpServer {
 public:
  Server(const HttpOptions& options, HttpHandler& handler)
      : options_(options),
        handler_(handler),
        connections_(options.max_connections, kSilenceLimit),
        server_(make_server(options, connections_)) {
    set_limits();
    set_routes();
    port_ = bind();
    listener_ = std::jthread([this] { server_->listen_after_bind(); });
    server_->wait_until_ready();
  }
  ~Server() override {
    is_stopping_ = true;
    server_->stop();
  }

  int port() const override { return port_; }
  bool is_running() const override { return server_->is_running(); }

 private:
  void set_limits() {
    server_->new_task_queue = [this] { return new ConnectionQueue(connections_); };
    server_->set_payload_max_length(options_.max_body_bytes)
        .set_read_timeout(kSilenceLimit)
        .set_write_timeout(kSilenceLimit)
        .set_keep_alive_max_count(kRequestsPerConnection)
        .set_idle_interval(kSweepInterval)
        .set_tcp_nodelay(true)
        .set_expect_100_continue_handler([this](const httplib::Request& request, httplib::Response& out) {
          return request.get_header_value_u64("Content-Length") > options_.max_body_bytes ? out.status = 413
                                                                                          : 100;
        });
  }

  void set_routes() {
    const httplib::Server::HandlerWithContentReader with_body =
        [this](const auto& request, auto& out, const auto& reader) { answer(request, &reader, out); };
    server_->Get(".*", [this](const auto& request, auto& out) { answer(request, nullptr, out); })
        .Post(".*", with_body)
        .Put(".*", with_body)
        .Delete(".*", with_body)
        .set_error_handler([this](const httplib::Request&, httplib::Response& out) {
          if (!out.body.empty()) return;
          send(handler_.refuse(out.status == 413 ? body_too_large(options_.max_body_bytes)
                                                 : HttpError(out.status, "ERR_INVALID_REQUEST",
                                                             httplib::status_message(out.status))),
               out);
        });
  }

  void answer(const httplib::Request& raw, const httplib::ContentReader* reader, httplib::Response& out) {
    // The library goes on serving a connection for as long as it is kept busy. An error ends it.
    if (is_stopping_) return send(handler_.refuse({503, "ERR_SHUTTING_DOWN", "the server is stopping"}), out);
    if (Connections::is_turned_away()) {
      return send(
          handler_.refuse({429, "ERR_TOO_MANY_CONNECTIONS", "the server has no room for another connection"}),
          out);
    }
    const Connections::Answering answering(connections_);
    Request request(raw, reader, options_.max_body_bytes);
    send(handler_.answer(request), out);
  }

  int bind() {
    // The library's SO_REUSEPORT would let a second server take half of the connections unnoticed.
    server_->set_socket_options(
        [](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
    const int port = options_.port != 0 ? options_.port : server_->bind_to_any_port(options_.host);
    if (port < 0 || (options_.port != 0 && !server_->bind_to_port(options_.host, port))) {
      const int error = errno;
      throw system_failure("listen on", options_.host + ":" + std::to_string(options_.port), error);
    }
    return port;
  }

  const HttpOptions options_;
  HttpHandler& handler_;
  Connections connections_;
  std::unique_ptr<httplib::Server> server_;
  int port_ = 0;
  std::atomic<bool> is_stopping_ = false;
  std::jthread listener_;
};

std::unique_ptr<HttpServer> serve(const HttpOptions& options, HttpHandler& handler) {
  return std::make_unique<Server>(options, handler);
}

}  // namespace

PENSTOCK_MODULE(HttpModule){.serve = serve};

}  // namespace penstock::connectors
