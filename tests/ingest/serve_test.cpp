// The REST API, its limits and the folder sink, through real HTTP.
#include <arpa/inet.h>
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "connectors/files/descriptor.h"
#include "tests/ingest/server.h"
#include "tests/ingest/workload.h"

namespace penstock::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const Arguments kCommitSoon = {"--commit-every", "0.01"};
const Arguments kCommitLate = {"--commit-every", "3600"};

MATCHER_P2(IsError, status, code, "") {
  *result_listener << arg.status << ' ' << arg.body;
  return arg.status == status && arg.field("/code") == code && !arg.field("/message").empty();
}

class Protocol : public ::testing::TestWithParam<SinkKind> {
 protected:
  const Scratch scratch_;
  const TestSink sink_{GetParam(), scratch_};
};

TEST_P(Protocol, StatusCountsWhatIsCommittedAndOutlivesTheServer) {
  {
    Server server(scratch_, sink_.location(), kCommitSoon);
    Client client(server);
    EXPECT_EQ(client.committed(), "");
    EXPECT_EQ(client.open().field("/channel_status/channel_status_code"), "SUCCESS");
    client.append(records(0, 10), "a");
    client.wait_for_commit("a");
    EXPECT_THAT(server.request("GET", "/metrics").body, HasSubstr("penstock_rows_total{pipe=\"p\"} 8\n"));
  }
  const Server server(scratch_, sink_.location());
  Client client(server);
  EXPECT_EQ(client.status("channel_status_code"), "ERR_CHANNEL_MUST_BE_REOPENED");
  EXPECT_EQ(client.committed(), "a");
  EXPECT_EQ(client.status("rows_inserted"), "8");
  EXPECT_EQ(client.status("rows_parsed"), "9");
  EXPECT_EQ(client.status("rows_error_count"), "1");
  EXPECT_EQ(client.status("last_error_offset_upper_bound"), "a");
  EXPECT_THAT(client.append("", "b"), IsError(400, "STALE_CONTINUATION_TOKEN_SEQUENCER"));
  sink_.expect_exactly({{0, 10}});
}

TEST_P(Protocol, AnOpenCanSetTheTokenAndADropForgetsIt) {
  Client(Server(scratch_, sink_.location())).open(R"({"offset_token": "it's \"7\"\n"})");
  const Server server(scratch_, sink_.location());
  Client client(server);
  EXPECT_EQ(client.open().field("/channel_status/last_committed_offset_token"), "it's \"7\"\n");
  EXPECT_EQ(client.drop().status, 200);
  EXPECT_THAT(client.drop(), IsError(404, "ERR_CHANNEL_DOES_NOT_EXIST_OR_IS_NOT_AUTHORIZED"));
  EXPECT_THAT(client.append("", "8"), IsError(404, "ERR_CHANNEL_DOES_NOT_EXIST_OR_IS_NOT_AUTHORIZED"));
  EXPECT_EQ(client.open().field("/channel_status/last_committed_offset_token"), "null");
}

TEST_P(Protocol, SigtermCommitsWhatWasAccepted) {
  Server server(scratch_, sink_.location(), kCommitLate);
  Client client(server);
  client.open();
  client.append(records(0, 500), "500");
  EXPECT_THAT(client.open(R"({"fail_on_uncommitted_rows": true})"),
              IsError(409, "ERR_CHANNEL_HAS_UNCOMMITTED_DATA"));
  EXPECT_EQ(client.append(records(500, 600), "600").status, 200);
  EXPECT_EQ(client.committed(), "null");
  EXPECT_EQ(server.stop(SIGTERM), 0);
  sink_.expect_exactly({{0, 600}});
}

TEST_P(Protocol, ElasticAppendsAreCommittedBeforeTheyAreAnswered) {
  const Server server(scratch_, sink_.location(), kCommitLate);
  const std::string elastic = Client(server, "elastic").rows_path();
  EXPECT_EQ(server.request("POST", elastic, R"({"ids": [1]})").field("/message"), "OK");
  EXPECT_EQ(
      server.request("POST", "/v2/streaming/data/databases/d/schemas/s/tables/T/rows", R"({"ID": 2})").status,
      200);
  EXPECT_THAT(server.request("POST", elastic + "?offsetToken=1", "{}"), IsError(400, "ERR_INVALID_REQUEST"));
  EXPECT_THAT(sink_.row_ids(), ElementsAre(1, 2));
}

INSTANTIATE_TEST_SUITE_P(Sinks, Protocol, ::testing::Values(SinkKind::Folder, SinkKind::Postgres),
                         ::testing::PrintToStringParamName());

class Serve : public ::testing::Test {
 protected:
  // What a server says as it refuses to start.
  std::string refusal(const Arguments& command, int status) const {
    Process process(command, scratch_.folder());
    EXPECT_EQ(process.wait(), status);
    return process.output();
  }

  std::string compressed(const std::string& program, const std::string& text) const {
    scratch_.write("plain", text);
    return scratch_.run(program + " -c plain").out;
  }

  const Scratch scratch_;
  const TestSink sink_{SinkKind::Folder, scratch_};
};

TEST_F(Serve, OnlyTheLatestContinuationTokenIsTaken) {
  Server server(scratch_, "lake");
  Client first(server, "c", "p");
  Client second(server);
  first.open();
  second.open();
  EXPECT_THAT(first.append(records(0, 5), "5"), IsError(400, "STALE_CONTINUATION_TOKEN_SEQUENCER"));

  const std::string path = second.rows_path() + "?offsetToken=9&continuationToken=" + second.continuation;
  const Reply taken = server.request("POST", path + "&requestId=1", records(0, 9));
  EXPECT_EQ(server.request("POST", path + "&requestId=1", records(0, 9)).body, taken.body);
  EXPECT_THAT(server.request("POST", path + "&requestId=2", records(0, 9)),
              IsError(400, "STALE_CONTINUATION_TOKEN_SEQUENCER"));
  server.stop(SIGTERM);
  sink_.expect_exactly({{0, 9}});
}

TEST_F(Serve, EnoughRowsAreCommittedWithoutWaiting) {
  const Server server(scratch_, "lake", {"--commit-every", "3600", "--commit-size", "1"});
  Client client(server);
  client.open();
  client.append(records(0, 50'000), "all");
  client.wait_for_commit("all");
}

TEST_F(Serve, BodiesMayBeCompressedAndABadOneTakesNothing) {
  Server server(scratch_, "lake", {"--max-body", "1", "--max-decompressed", "2"});
  Client client(server);
  client.open();
  const std::string gzip = compressed("gzip", records(0, 100));
  const std::string padding(size_t{2} << 20, '\n');
  const Arguments is_gzip = {"Content-Encoding: gzip"};
  const Arguments is_zstd = {"Content-Encoding: zstd"};
  EXPECT_THAT(client.append(gzip.substr(0, gzip.size() - 4), "1", is_gzip),
              IsError(400, "ERR_INVALID_REQUEST"));
  EXPECT_THAT(client.append(gzip, "1", is_zstd), IsError(400, "ERR_INVALID_REQUEST"));
  EXPECT_THAT(client.append(gzip, "1"), IsError(400, "ERR_INVALID_REQUEST"));
  EXPECT_THAT(client.append(gzip, "1", {"Content-Encoding: br"}), IsError(415, "ERR_UNSUPPORTED_ENCODING"));
  EXPECT_THAT(client.append(compressed("zstd", record(1) + padding), "1", is_zstd),
              IsError(413, "ERR_PAYLOAD_TOO_LARGE"));
  EXPECT_THAT(client.append(record(1) + padding, "1"), IsError(413, "ERR_PAYLOAD_TOO_LARGE"));
  EXPECT_NE(client.append(record(1) + padding, "1", {"Transfer-Encoding: chunked"}).status, 200);

  EXPECT_EQ(client.append(gzip, "100", is_gzip).status, 200);
  EXPECT_EQ(client.append(compressed("zstd", records(100, 200)), "200", is_zstd).status, 200);
  EXPECT_EQ(client.append(records(200, 300), "300", {"Transfer-Encoding: chunked"}).status, 200);
  server.stop(SIGTERM);
  sink_.expect_exactly({{0, 300}});
}

TEST_F(Serve, ABodyMayBeAFileWithAByteOrderMarkButNotAForm) {
  const Server server(scratch_, "lake");
  const std::string path = Client(server, "ELASTIC").rows_path();
  EXPECT_EQ(server.request("POST", path, "\xEF\xBB\xBF" + record(1)).status, 200);
  EXPECT_THAT(server.request("POST", path, record(2), {"Content-Type: multipart/form-data; boundary=b"}),
              IsError(415, "ERR_UNSUPPORTED_ENCODING"));
  EXPECT_THAT(parquet_ids(scratch_.folder() / "lake/t"), ElementsAre(10));
}

TEST_F(Serve, AScriptWithNothingToServeIsRefused) {
  scratch_.write("script.sql", "SELECT 1");
  EXPECT_THAT(refusal(serve_command("lake"), 1), HasSubstr("no table or pipe"));
}

TEST_F(Serve, WrongRequestsGetSnowflakesErrorBodies) {
  const Server server(scratch_, "lake");
  Client client(server);
  EXPECT_THAT(Client(server, "C", "nope").open(), IsError(404, "ERR_PIPE_DOES_NOT_EXIST_OR_NOT_AUTHORIZED"));
  EXPECT_THAT(server.request("GET", "/v2/streaming"), IsError(404, "ERR_NOT_FOUND"));
  EXPECT_THAT(server.request("POST", client.rows_path(), "{}"), IsError(400, "ERR_INVALID_REQUEST"));
  for (const std::string& channel : Arguments{"a%00b", "%FF", std::string(256, 'c'), "ELASTIC"}) {
    EXPECT_THAT(Client(server, channel).open(), IsError(400, "ERR_INVALID_REQUEST")) << channel;
  }
  for (const std::string& body :
       Arguments{"[", "[]", R"({"offset_token": 1})", R"({"offset_token": "\u0000"})",
                 R"({"offset_token":)" + std::string(200'000, '[') + std::string(200'000, ']') + "}"}) {
    EXPECT_THAT(client.open(body), IsError(400, "ERR_INVALID_REQUEST"));
  }
  EXPECT_EQ(Client(server, "a%2F..%2Fb").open().field("/channel_status/channel_name"), "A/../B");
}

TEST_F(Serve, ATokenGuardsAllButHealth) {
  scratch_.write("token", "s3cret\r\n");
  const Server server(scratch_, "lake", {"--token-file", "token"});
  for (const char* header : {"X: y", "Authorization: Bearer s3cre", "Authorization: Bearer s3crets3cret",
                             "Authorization: Bearer"}) {
    EXPECT_THAT(server.request("POST", "/oauth/token", "", {header}), IsError(401, "ERR_UNAUTHORIZED"));
  }
  EXPECT_EQ(server.request("GET", "/metrics").status, 401);
  EXPECT_EQ(Client(server).open().status, 401);
  EXPECT_EQ(server.request("GET", "/health").body, "ok\n");

  const std::string bearer = "Authorization: Bearer s3cret";
  EXPECT_EQ(server.request("POST", "/oauth/token", "scope=x", {bearer}).body, "s3cret");
  EXPECT_EQ(
      "http://" + server.request("GET", "/v2/streaming/hostname", "", {bearer, "Accept: application/json"})
                      .field("/hostname"),
      server.url());
}

TEST_F(Serve, WithoutATokenItTakesOnlyLocalPrograms) {
  EXPECT_THAT(refusal(penstock({"serve", "script.sql", "--into", "lake", "--listen", "0.0.0.0:0"}), 2),
              HasSubstr("needs a token"));
  scratch_.write("empty", "\n");
  EXPECT_THAT(refusal(serve_command("lake", {"--token-file", "empty"}), 2),
              HasSubstr("does not hold a token"));
  const Server server(scratch_, "lake");
  EXPECT_THAT(server.request("POST", Client(server, "ELASTIC").rows_path(), "{}", {"Origin: null"}),
              IsError(403, "ERR_FORBIDDEN"));
}

TEST_F(Serve, SpeaksTls) {
  ASSERT_EQ(scratch_
                .run("openssl req -x509 -newkey ed25519 -noenc -keyout key.pem -out cert.pem -subj /CN=test "
                     "-addext subjectAltName=IP:127.0.0.1")
                .status,
            0);
  EXPECT_THAT(refusal(serve_command("lake", {"--tls-cert", "key.pem", "--tls-key", "cert.pem"}), 1),
              HasSubstr("could not use"));
  const Server server(scratch_, "lake", {"--tls-cert", "cert.pem", "--tls-key", "key.pem"});
  EXPECT_THAT(server.url(), HasSubstr("https://"));
  EXPECT_EQ(scratch_.run("curl -sS --noproxy '*' --cacert cert.pem " + server.url() + "/health").out, "ok\n");
}

connectors::Descriptor connect_to(const Server& server) {
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(std::stoi(server.url().substr(server.url().rfind(':') + 1))),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  connectors::Descriptor connection(::socket(AF_INET, SOCK_STREAM, 0));
  EXPECT_EQ(::connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  return connection;
}

TEST_F(Serve, AConnectionBeyondTheLimitGets429) {
  const Server server(scratch_, "lake", {"--max-connections", "1"});
  {
    const connectors::Descriptor idle = connect_to(server);
    EXPECT_THAT(server.request("GET", "/health"), IsError(429, "ERR_TOO_MANY_CONNECTIONS"));
  }
  wait_until("room for a connection", [&] { return server.request("GET", "/health").status == 200; });
}

TEST_F(Serve, AClientThatNeverEndsItsHeadersLosesItsConnection) {
  const Server server(scratch_, "lake", {"--max-connections", "1"});
  const connectors::Descriptor slow = connect_to(server);
  const auto sends = [&](std::string_view text) {
    return ::send(slow.get(), text.data(), text.size(), MSG_NOSIGNAL) > 0;
  };
  ASSERT_TRUE(sends("GET /health HTTP/1.1\r\nSlow: "));
  // It is never silent for long, and stays far below the limit on a header's length.
  wait_until("the server to hang up", [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    return !sends("z");
  });
  wait_until("room for a connection", [&] { return server.request("GET", "/health").status == 200; });
}

TEST_F(Serve, AFolderAndAPortTakeOneServer) {
  const Server server(scratch_, "lake");
  EXPECT_THAT(refusal(serve_command("lake"), 1), HasSubstr("is being written by another process"));
  EXPECT_THAT(
      refusal(penstock({"serve", "script.sql", "--into", "other", "--listen", server.url().substr(7)}), 1),
      HasSubstr("Address already in use"));
}

TEST_F(Serve, AStateThatItCannotReadIsRefused) {
  scratch_.write("lake/_penstock/state.json", R"({"format": 2})");
  EXPECT_THAT(refusal(serve_command("lake"), 1), HasSubstr("has format 2"));
  scratch_.write("lake/_penstock/state.json", R"({"format": 1, "id)");
  EXPECT_THAT(refusal(serve_command("lake"), 1), HasSubstr("is damaged"));
}

TEST_F(Serve, ATablesFilesAllHaveTheSameColumns) {
  {
    const Server server(scratch_, "lake");
    server.request("POST", Client(server, "ELASTIC").rows_path(), record(1));
  }
  scratch_.run("sed -i 's/note STRING/note STRING, more DATE/' script.sql");
  EXPECT_THAT(refusal(serve_command("lake"), 1), HasSubstr("more DATE"));
  scratch_.run("mv lake/t old");
  const Server accepted(scratch_, "lake");
}

TEST_F(Serve, NamesCannotLeaveTheFolder) {
  scratch_.write("script.sql",
                 R"(CREATE TABLE "../Up*" (id NUMBER(18,0)); CREATE TABLE db.raw.t (id NUMBER(18,0));)");
  const Server server(scratch_, "lake");
  const std::string database = "/v2/streaming/data/databases/DB/schemas/";
  EXPECT_EQ(server.request("POST", database + "any/tables/..%2FUP*/rows", R"({"id": 1})").status, 200);
  EXPECT_EQ(server.request("POST", database + "RAW/tables/T/rows", R"({"id": 2})").status, 200);
  EXPECT_EQ(server.request("POST", database + "other/tables/T/rows", R"({"id": 3})").status, 404);
  EXPECT_THAT(parquet_ids(scratch_.folder() / "lake/%2E%2E%2FUp%2A"), ElementsAre(1));
  EXPECT_THAT(parquet_ids(scratch_.folder() / "lake/db.raw.t"), ElementsAre(2));
}

TEST_F(Serve, OtherCommandsLoadNoneOfItsLibraries) {
  const Finished run = scratch_.run("LD_DEBUG=files penstock run script.sql");
  EXPECT_THAT(run.err, HasSubstr("libpenstock"));
  for (const char* library : {"libpq", "librdkafka", "libssl", "penstock_http"}) {
    EXPECT_THAT(run.err, Not(HasSubstr(library)));
  }
}

TEST(Overload, AppendsGet429WhileTheSinkIsStuckAndNoneIsLost) {
  const Scratch scratch;
  const TestSink sink(SinkKind::Postgres, scratch);
  Server server(scratch, sink.location(), {"--commit-size", "1"});
  Client client(server);
  client.open();
  Process locker({"psql", "-X", sink.location(), "-c", "BEGIN", "-c", "LOCK t", "-c", "SELECT pg_sleep(600)"},
                 scratch.folder());
  wait_until("the lock", [&] {
    return !sink.postgres().query("SELECT FROM pg_locks WHERE relation = 't'::regclass").empty();
  });

  constexpr int64_t kStep = 5000;
  int64_t next = 0;
  Reply reply;
  while (next < 20 * kStep && (reply = client.append(records(next, next + kStep), "x")).status == 200)
    next += kStep;
  EXPECT_THAT(reply, IsError(429, "ERR_OVERLOADED"));
  locker.stop(SIGINT);
  wait_until("room", [&] { return client.append(records(next, next + kStep), "x").status == 200; });
  EXPECT_EQ(server.stop(SIGTERM), 0);
  sink.expect_exactly({{0, next + kStep}});
}

}  // namespace
}  // namespace penstock::testing
