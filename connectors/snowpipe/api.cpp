#include "connectors/snowpipe/api.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "connectors/snowpipe/encoding.h"
#include "connectors/snowpipe/messages.h"
#include "connectors/snowpipe/metrics.h"
#include "connectors/text.h"

namespace penstock::connectors {
namespace {

// How long an append waits for its turn, and for the sink, before the client is told to slow down.
constexpr std::chrono::seconds kPatience{2};

constexpr std::string_view kHealthPath = "health";

// In a pattern, * takes a segment or the start of one. Returns what each took.
std::optional<std::vector<std::string>> match(std::string_view pattern,
                                              const std::vector<std::string>& path) {
  auto parts = std::views::split(pattern, '/');
  if (std::ranges::distance(parts) != std::ssize(path)) return std::nullopt;
  std::vector<std::string> names;
  for (const auto& [part, segment] : std::views::zip(parts, path)) {
    const std::string_view wanted(part);
    if (wanted.starts_with('*') && segment.ends_with(wanted.substr(1))) {
      names.push_back(segment.substr(0, segment.size() - (wanted.size() - 1)));
    } else if (wanted != segment) {
      return std::nullopt;
    }
  }
  return names;
}

// Its time does not depend on where the first difference is.
bool is_same_secret(std::string_view offered, std::string_view secret) {
  size_t difference = offered.size() ^ secret.size();
  for (size_t i = 0; i < offered.size(); ++i)
    difference |= static_cast<uint8_t>(offered[i] ^ secret[i % secret.size()]);
  return difference == 0;
}

HttpError translate(const Error& error) {
  const std::string& code = error.code();
  const std::string& message = error.diagnostics().front().message;
  if (code == "channel-uncommitted") return {409, "ERR_CHANNEL_HAS_UNCOMMITTED_DATA", message};
  if (code == "channel-failed" || code == "channel-fenced")
    return {409, "ERR_CHANNEL_MUST_BE_REOPENED", message};
  if (code == "pipe-suspended" || code == "pipe-paused") return {503, "ERR_PIPE_IN_INVALID_STATE", message};
  if (code == "record-too-large") return {413, "ERR_PAYLOAD_TOO_LARGE", message};
  return {500, "ERR_INTERNAL", message};
}

HttpError overloaded() {
  return {429, "ERR_OVERLOADED", "records are arriving faster than they can be stored"};
}

HttpResponse text_response(std::string text, int status = 200) {
  return {status, "text/plain; charset=utf-8", std::move(text)};
}

// Snowflake's reference shows these values in JSON, while its tutorial reads them as plain text.
HttpResponse bare_value(const HttpRequest& request, const std::string& key, const std::string& value) {
  const std::string accepted = request.header("Accept").value_or("");
  const bool wants_json = accepted.contains("application/json") && !accepted.contains("text/plain");
  return wants_json ? field_response(key, value) : text_response(value);
}

OffsetToken offset_token_of(const HttpRequest& request) {
  return request.parameter("endOffsetToken")
      .or_else([&] { return request.parameter("offsetToken"); })
      .or_else([&] { return request.parameter("startOffsetToken"); })
      .transform(checked_offset_token);
}

}  // namespace

SnowpipeApi::SnowpipeApi(const Database& database, Committer& committer, SnowpipeOptions options)
    : database_(database),
      committer_(committer),
      options_(std::move(options)),
      directory_(database),
      pipes_(created_pipes(database)),
      channels_(committer),
      workers_(2 * std::max(std::thread::hardware_concurrency(), 2U)) {}

HttpResponse SnowpipeApi::answer(HttpRequest& request) try {
  return counted(route(request));
} catch (const HttpError& error) {
  return refuse(error);
} catch (const Error& error) {
  return refuse(translate(error));
} catch (const std::exception& error) {
  return refuse({503, "ERR_SINK_UNAVAILABLE", error.what()});
}

HttpResponse SnowpipeApi::refuse(const HttpError& error) { return counted(error_response(error)); }

std::map<std::string, std::string> SnowpipeApi::suspensions() const {
  std::map<std::string, std::string> causes;
  for (const Pipe& pipe : pipes_) {
    if (const auto cause = pipe.suspension()) causes[pipe.name()] = *cause;
  }
  return causes;
}

HttpResponse SnowpipeApi::route(HttpRequest& request) {
  struct Route {
    std::string_view method;
    std::string_view pattern;
    HttpResponse (SnowpipeApi::*handle)(const Call&);
  };
  // clang-format off
  static constexpr Route kRoutes[] = {
      {"POST", "v2/streaming/data/databases/*/schemas/*/pipes/*/channels/*/rows", &SnowpipeApi::append_rows},
      {"POST", "v2/streaming/data/databases/*/schemas/*/tables/*/rows", &SnowpipeApi::append_to_table},
      {"PUT", "v2/streaming/databases/*/schemas/*/pipes/*/channels/*", &SnowpipeApi::open_channel},
      {"DELETE", "v2/streaming/databases/*/schemas/*/pipes/*/channels/*", &SnowpipeApi::drop_channel},
      {"POST", "v2/streaming/databases/*/schemas/*/pipes/*:bulk-channel-status", &SnowpipeApi::channel_statuses},
      {"POST", "v2/streaming/databases/*/schemas/*/pipes/*:resume", &SnowpipeApi::resume_pipe},
      {"GET", "v2/streaming/hostname", &SnowpipeApi::hostname},
      {"POST", "oauth/token", &SnowpipeApi::scoped_token},
      {"GET", kHealthPath, &SnowpipeApi::health},
      {"GET", "metrics", &SnowpipeApi::metrics},
  };
  // clang-format on
  const std::vector<std::string> path = request.path();
  if (!match(kHealthPath, path)) authorize(request);
  const std::string_view method = request.method() == "HEAD" ? "GET" : request.method();
  for (const Route& candidate : kRoutes) {
    if (candidate.method != method) continue;
    if (auto names = match(candidate.pattern, path))
      return (this->*candidate.handle)({request, *std::move(names)});
  }
  throw HttpError(404, "ERR_NOT_FOUND", fmt::format("there is no such {} call", method));
}

void SnowpipeApi::authorize(const HttpRequest& request) const {
  if (!options_.token) {
    // Loopback keeps other machines out, but not a web page that is open on this one.
    if (!request.header("Origin")) return;
    throw HttpError(403, "ERR_FORBIDDEN", "a server without a token takes no requests from web pages");
  }
  const std::string credentials = request.header("Authorization").value_or("");
  const auto [scheme, offered] = split_first_word(credentials);
  if (lower_case(scheme) != "bearer" || !is_same_secret(offered, *options_.token)) {
    throw HttpError(401, "ERR_UNAUTHORIZED", "the bearer token is missing or wrong");
  }
}

HttpResponse SnowpipeApi::counted(HttpResponse response) {
  const std::scoped_lock lock(responses_mutex_);
  ++responses_[response.status];
  return response;
}

HttpResponse SnowpipeApi::hostname(const Call& call) {
  const auto host = call.request.header("Host");
  if (!host) throw bad_request("the request has no Host header");
  return bare_value(call.request, "hostname", *host);
}

// The caller has just presented the only token that there is.
HttpResponse SnowpipeApi::scoped_token(const Call& call) {
  return bare_value(call.request, "token", options_.token.value_or("unchecked"));
}

HttpResponse SnowpipeApi::open_channel(const Call& call) {
  const Pipe pipe = directory_.find(call.pipe_name());
  const std::string channel = checked_channel_name(call.names[3]);
  if (channel == kElasticChannel) throw bad_request("the channel ELASTIC needs no opening");
  const OpenOptions options = read_open_request(call.request.read_body());
  return open_response(call.pipe_name(), channel, channels_.open(pipe, channel, options));
}

HttpResponse SnowpipeApi::append_rows(const Call& call) {
  const Pipe pipe = directory_.find(call.pipe_name());
  const std::string channel = checked_channel_name(call.names[3]);
  if (channel == kElasticChannel) return append_elastic(call.request, pipe);
  const auto continuation = call.request.parameter("continuationToken");
  if (!continuation) throw bad_request("the parameter continuationToken is missing");
  Append append{.continuation = *continuation,
                .offset_token = offset_token_of(call.request),
                .request_id = call.request.parameter("requestId")};
  std::string next;
  take_records(call.request, [&](std::string_view records) {
    append.records = records;
    next = channels_.append(pipe, channel, append);
  });
  return field_response("next_continuation_token", next);
}

HttpResponse SnowpipeApi::append_to_table(const Call& call) {
  NameParts name = call.pipe_name();
  name.back() += kDefaultPipeSuffix;
  return append_elastic(call.request, directory_.find(name));
}

HttpResponse SnowpipeApi::append_elastic(HttpRequest& request, const Pipe& pipe) {
  if (request.parameter("continuationToken") || offset_token_of(request)) {
    throw bad_request("an elastic append takes no continuation or offset token");
  }
  std::optional<Committer::Writer> writer;
  try {
    take_records(request, [&](std::string_view records) {
      writer = channels_.elastic(pipe);
      writer->channel().append_lines(records);
    });
    // No token would tell the client later whether they were stored.
    writer->channel().flush();
  } catch (const Error& error) {
    // This client has nothing to reopen, and need only try again.
    if (error.code().starts_with("channel-")) throw Failure(writer->failure().value_or("the commit failed"));
    throw;
  }
  return field_response("message", "OK");
}

HttpResponse SnowpipeApi::drop_channel(const Call& call) {
  channels_.drop(directory_.find(call.pipe_name()), checked_channel_name(call.names[3]));
  return field_response("message", "OK");
}

HttpResponse SnowpipeApi::channel_statuses(const Call& call) {
  const Pipe pipe = directory_.find(call.pipe_name());
  std::map<std::string, ChannelReport> reports;
  for (const std::string& name : read_status_request(call.request.read_body())) {
    if (auto report = channels_.report(pipe, checked_channel_name(name))) reports[name] = *std::move(report);
  }
  return status_response(call.pipe_name(), reports);
}

HttpResponse SnowpipeApi::resume_pipe(const Call& call) {
  const Pipe pipe = directory_.find(call.pipe_name());
  database_.execute(fmt::format("ALTER PIPE {} SET PIPE_EXECUTION_PAUSED = FALSE", pipe.name()));
  return field_response("message", "OK");
}

// It needs no token, so it names nothing.
HttpResponse SnowpipeApi::health(const Call& /*call*/) {
  if (!suspensions().empty()) return text_response("a pipe is suspended\n", 503);
  for (const PipeTotals& totals : std::views::values(committer_.totals())) {
    if (totals.failure) return text_response("the sink takes no commits\n", 503);
  }
  return text_response("ok\n");
}

HttpResponse SnowpipeApi::metrics(const Call& /*call*/) {
  Metrics metrics{.queued_bytes = committer_.queued_bytes()};
  const auto suspended = suspensions();
  for (const auto& [name, totals] : committer_.totals()) {
    metrics.pipes.push_back({name, totals, channels_.count(name), suspended.contains(name)});
  }
  const std::scoped_lock lock(responses_mutex_);
  metrics.responses = responses_;
  return {200, "text/plain; version=0.0.4; charset=utf-8", prometheus_text(metrics)};
}

void SnowpipeApi::take_records(HttpRequest& request, const std::function<void(std::string_view)>& append) {
  if (lower_case(request.header("Content-Type").value_or("")).starts_with("multipart/")) {
    throw HttpError(415, "ERR_UNSUPPORTED_ENCODING",
                    "the body must be the records themselves, and not a form");
  }
  std::string body = request.read_body();
  if (!workers_.try_acquire_for(kPatience)) throw overloaded();
  const std::unique_ptr<std::counting_semaphore<>, decltype([](auto* workers) { workers->release(); })> turn(
      &workers_);
  if (!committer_.wait_for_room(kPatience)) throw overloaded();
  const std::string records = decode_body(std::move(body), request.header("Content-Encoding").value_or(""),
                                          options_.max_decompressed_bytes);
  append(without_byte_order_mark(records));
}

}  // namespace penstock::connectors
