// What a released version stored must open in every later one. These states are spelled out as that version
// wrote them, and are never to be edited: a new format adds its own.
#include <gmock/gmock.h>

#include "tests/ingest/server.h"
#include "tests/ingest/workload.h"

namespace penstock::testing {
namespace {

constexpr const char* kFolderFormat1 = R"json({
  "format": 1, "id": "3c75eadddc743552", "commit": 1, "commit_table": "t",
  "tables": {"t":"id NUMBER(18,0), note VARCHAR"},
  "channels": [
    {"pipe": "p", "channel": "C", "offset_token": "41", "created_on_ms": 1799074806472, "rows_inserted": 7,
     "records_rejected": 0, "last_error_offset_token": null, "last_error_message": "", "last_error_ms": 0}
  ]
})json";

constexpr const char* kPostgresFormat1 = R"(
  CREATE TABLE penstock_store (format integer NOT NULL, id text NOT NULL);
  CREATE TABLE penstock_channels (
    pipe text, channel text, writer bigint NOT NULL, offset_token text, created_on_ms bigint NOT NULL,
    rows_inserted bigint NOT NULL DEFAULT 0, records_rejected bigint NOT NULL DEFAULT 0,
    last_error_offset_token text, last_error_message text NOT NULL DEFAULT '',
    last_error_ms bigint NOT NULL DEFAULT 0, PRIMARY KEY (pipe, channel));
  CREATE TABLE penstock_rejects (
    rejected_at timestamptz NOT NULL DEFAULT now(), pipe text NOT NULL, channel text NOT NULL,
    code text NOT NULL, reason text NOT NULL, reject text NOT NULL);
  INSERT INTO penstock_store VALUES (1, '3c75eadddc743552');
  INSERT INTO penstock_channels VALUES ('p', 'C', 1, '41', 1799074806472, 7))";

void expect_channel_resumes(const Scratch& scratch, const TestSink& sink) {
  const Server server(scratch, sink.location(), {"--commit-every", "0.01"});
  Client client(server);
  client.open();
  EXPECT_EQ(client.committed(), "41");
  EXPECT_EQ(client.status("rows_inserted"), "7");
  client.append(records(0, 40), "42");
  client.wait_for_commit("42");
  sink.expect_exactly({{0, 40}});
}

TEST(ReleasedFormats, AFolderOfFormat1Resumes) {
  const Scratch scratch;
  const TestSink sink(SinkKind::Folder, scratch);
  scratch.write("lake/_penstock/state.json", kFolderFormat1);
  expect_channel_resumes(scratch, sink);
}

TEST(ReleasedFormats, APostgresStoreOfFormat1Resumes) {
  const Scratch scratch;
  const TestSink sink(SinkKind::Postgres, scratch);
  sink.postgres().query(kPostgresFormat1);
  expect_channel_resumes(scratch, sink);
}

}  // namespace
}  // namespace penstock::testing
