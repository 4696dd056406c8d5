#include "cli/commands/serve.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "connectors/files/input.h"
#include "connectors/files/interrupt.h"
#include "connectors/module.h"
#include "connectors/snowpipe/address.h"
#include "connectors/snowpipe/api.h"
#include "connectors/text.h"

namespace penstock::cli {
namespace {

using connectors::Committer;
using connectors::Failure;
using connectors::SnowpipeApi;

constexpr size_t kMaxTokenFileBytes = size_t{1} << 20;

// It is never an argument, which other users could see.
std::optional<std::string> read_token(const std::string& file) {
  const char* variable = std::getenv("PENSTOCK_TOKEN");
  if (file.empty() && variable == nullptr) return std::nullopt;
  const std::string text = file.empty() ? variable : connectors::read_file(file, kMaxTokenFileBytes);
  const std::string_view token = connectors::trim(connectors::without_byte_order_mark(text));
  if (token.empty() || !std::ranges::all_of(token, [](char byte) { return byte > ' ' && byte <= '~'; })) {
    throw UsageError(fmt::format("{} does not hold a token", file.empty() ? "PENSTOCK_TOKEN" : file),
                     "A token is one word in ASCII, such as \"openssl rand -hex 32\" prints.");
  }
  return std::string(token);
}

connectors::ListenAddress choose_address(const std::string& listen, bool has_token) {
  const auto address = connectors::resolve_listen_address(listen);
  if (!address) throw UsageError(fmt::format("--listen takes HOST:PORT, not {}", listen));
  if (!address->is_loopback && !has_token) {
    throw UsageError(
        fmt::format("listening on {} needs a token, since other machines can reach it", address->host),
        "Add --token-file FILE or set PENSTOCK_TOKEN, and have clients send it as a bearer token.");
  }
  return *address;
}

void watch_until_stopped(const connectors::HttpServer& server, const SnowpipeApi& api) {
  std::map<std::string, std::string> known;
  while (!connectors::is_stopping()) {
    if (!server.is_running()) throw Failure("the server can no longer accept connections");
    auto suspensions = api.suspensions();
    for (const auto& [pipe, cause] : suspensions) {
      if (!known.contains(pipe)) log_line(fmt::format("Pipe {} is suspended: {}", pipe, cause));
    }
    for (const std::string& pipe : std::views::keys(known)) {
      if (!suspensions.contains(pipe)) log_line(fmt::format("Pipe {} has resumed.", pipe));
    }
    known = std::move(suspensions);
    std::this_thread::sleep_for(std::chrono::milliseconds(connectors::kLookForInterruptEveryMs));
  }
}

uint64_t failed_commits(const Committer& committer) {
  uint64_t count = 0;
  for (const auto& totals : std::views::values(committer.totals())) count += totals.failed_commits;
  return count;
}

}  // namespace

ExitStatus serve(const ServeOptions& options) {
  const std::optional<std::string> token = read_token(options.token_file);
  connectors::ListenAddress address = choose_address(options.listen, token.has_value());
  const Database database = load_for_ingest(options.ingest);
  if (database.catalog().empty()) throw Failure("the script creates no table or pipe to serve");
  const auto committer = start_committing(options.ingest, connectors::created_pipes(database));

  uint64_t failures_before = 0;
  {
    SnowpipeApi api(database, *committer,
                    {.token = token, .max_decompressed_bytes = options.max_decompressed_megabytes << 20});
    allow_time_to_drain();
    const auto server = connectors::module<connectors::HttpModule>().serve(
        {.host = address.host,
         .port = address.port,
         .certificate_file = options.certificate_file,
         .key_file = options.key_file,
         .max_body_bytes = options.max_body_megabytes << 20,
         .max_connections = options.max_connections},
        api);
    address.port = server->port();
    log_line(
        fmt::format("Listening on {}://{}", options.key_file.empty() ? "http" : "https", address.text()));
    watch_until_stopped(*server, api);
    failures_before = failed_commits(*committer);
    // A slow client can hold up what follows, but must not cost the others their rows.
    committer->flush();
  }
  committer->flush();
  log_totals(*committer);
  if (failed_commits(*committer) > failures_before) {
    throw Failure("the last appends could not be committed",
                  "Clients that resume from their committed offset tokens lose nothing.");
  }
  leave(ExitStatus::Done);
}

}  // namespace penstock::cli
