// Framing: the layouts that records come in, and what damage to them costs.
#include <unistd.h>

#include <future>
#include <random>

#include "tests/api/support.h"

namespace penstock::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using namespace std::string_literals;

// Hands out a few bytes at a time, and cannot seek.
class Trickle final : public ByteSource {
 public:
  Trickle(std::string_view bytes, size_t step) : bytes_(bytes), step_(step) {}

  size_t read(char* buffer, size_t capacity) override {
    const size_t count = bytes_.copy(buffer, std::min(capacity, step_));
    bytes_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view bytes_;
  size_t step_;
};

struct Outcome {
  Lines rows;
  Lines rejects;  // line:record
  Lines reasons;
  std::string error;

  bool operator==(const Outcome&) const = default;
};

void PrintTo(const Outcome& outcome, std::ostream* out) {
  using ::testing::PrintToString;
  *out << PrintToString(outcome.rows) << PrintToString(outcome.rejects) << PrintToString(outcome.reasons)
       << outcome.error;
}

const Pipe& id_pipe() {
  static const Pipe pipe = Database(uncached()).prepare("SELECT s.$1:id::INT" + kFromStream);
  return pipe;
}

Outcome run_once(const Pipe& pipe, const Input& input, unsigned threads, size_t window_bytes) {
  struct Gather final : Sink {
    void write(const Batch& batch) override {
      std::ranges::move(rows_of({batch}), std::back_inserter(outcome.rows));
    }
    Outcome outcome;
  } sink;
  Outcome& outcome = sink.outcome;
  const auto on_reject = [&](const Reject& reject) {
    outcome.rejects.push_back(std::to_string(reject.line) + ":" + reject.record);
    outcome.reasons.push_back(reject.reason.message);
  };
  try {
    pipe.run({input}, sink, {.threads = threads, .on_reject = on_reject, .window_bytes = window_bytes});
  } catch (const Error& error) {
    outcome.error = error.what();
  }
  return outcome;
}

// Lends its bytes as a mapped file does.
class Lender final : public ByteSource {
 public:
  explicit Lender(std::string_view bytes)
      : size_(bytes.size()), bytes_(std::string(bytes) + std::string(65, '\0')) {}

  size_t read(char* /*buffer*/, size_t /*capacity*/) override { throw std::logic_error("it has a size"); }
  std::optional<uint64_t> size() const override { return size_; }
  size_t read_at(uint64_t offset, char* buffer, size_t count) override {
    return bytes_.copy(buffer, count, offset);
  }
  Loan lend(uint64_t offset, size_t /*count*/) override {
    return {{std::shared_ptr<void>(), &bytes_[offset]}, true};
  }

 private:
  size_t size_;
  std::string bytes_;
};

Input as_stream(std::string_view text, size_t step) {
  return {"input", [=] { return std::make_unique<Trickle>(text, step); }};
}

// Reads the text whole, and checks that cutting it up makes no difference.
Outcome read(const std::string& text, const Pipe& pipe = id_pipe(),
             const std::vector<size_t>& windows = {1, 7, 30}) {
  Outcome whole = run_once(pipe, Input::view(text), 1, 16 << 20);
  for (const size_t window : windows) {
    SCOPED_TRACE("window of " + std::to_string(window));
    EXPECT_EQ(run_once(pipe, Input::view(text), 3, window), whole);
    EXPECT_EQ(run_once(pipe, {"input", [&] { return std::make_unique<Lender>(text); }}, 2, window), whole);
    EXPECT_EQ(run_once(pipe, as_stream(text, window + 2), 1 + window % 2, window), whole);
  }
  return whole;
}

TEST(Framing, EveryLayoutGivesTheSameRows) {
  for (const std::string text : {
           "{\"id\":1}\n{\"id\":2}\n{\"id\":3}\n",
           "{\"id\":1}\n{\"id\":2}\n{\"id\":3}",
           "\xEF\xBB\xBF{\"id\":1}\r\n{\"id\":2}\r\n\xEF\xBB\xBF{\"id\":3}\r\n",
           "\n\n  {\"id\":1}  \n \t \n{\"id\":2}\n\n\n {\"id\":3}\n\n",
           "{\"id\":1}\r{\"id\":2}\r{\"id\":3}\r",
           "{\"id\":1}{\"id\":2} {\"id\":3}",
           "{\n  \"id\": 1\n}\n{\n  \"id\": 2,\n  \"in\": [\n    {\"id\": 9}\n  ]\n}\n{\n  \"id\": 3\n}\n",
           "{\n\"id\": 1\n}\n{\n\"id\": 2,\n\"in\": [\n{\n\"id\": 9\n}\n]\n}\n{\n\"id\": 3\n}\n",
           "{\"id\":1}\n{\n  \"id\": 2,\n  \"in\": [\n    {\"id\": 9}\n  ]\n}\n{\"id\":3}\n",
           "[{\"id\":1},{\"id\":2,\"in\":[{\"id\":8},{\"id\":9}]},{\"id\":3}]",
           "[\n{\"id\":1},\n{\"id\":2},\n{\"id\":3},\n]\n",
           "[\r\n  {\r\n    \"id\": 1\r\n  }, {\r\n    \"id\": 2\r\n  }, {\r\n    \"id\": 3\r\n  }\r\n]",
           "[{\"id\":1},{\"id\":2}]\n[]\n[{\"id\":3}]\n",
           "{\"id\":1}\n[{\"id\":2}]\n{\"id\":3}\n",
       }) {
    EXPECT_EQ(read(text), (Outcome{.rows = {"1", "2", "3"}})) << text;
  }
  for (const std::string text : {"", "\n \n", "\xEF\xBB\xBF", "[]", " [\n] "})
    EXPECT_EQ(read(text), Outcome{});
}

TEST(Framing, AnArrayIsOneRecordUnlessThePipeReadsAKey) {
  const Pipe whole = Database(uncached()).prepare("SELECT s.$1" + kFromStream);
  EXPECT_THAT(read("[1,\n 2]\n[3]\n12\n\"a b\"\n", whole).rows, ElementsAre("[1,2]", "[3]", "12", "\"a b\""));

  Input forced = Input::text("[1, [2], {\"a\": 3}, 1e2]");
  forced.framing = Framing::OuterArray;
  EXPECT_THAT(rows_of(whole.run({forced})), ElementsAre("1", "[2]", "{\"a\":3}", "1e2"));
}

TEST(Framing, ADamagedLineCostsOnlyItself) {
  for (const std::string& line :
       {"{\"id\":"s, "{\"id\":5,\"s\":\"open"s, "{\"id\":5,\"in\":["s, "{\"id\":5"s, "{"s, "}"s,
        "{\"id\":5} more"s, "{\"id\":5},"s, "{\"id\":5}}"s, "{\"id\":5,\"s\":\"\xFF\"}"s,
        "{\"id\":5,\"s\":\"\t\"}"s, "{'id':5}"s, "\0\0\0"s, "[INFO] started {\"id\":5}"s,
        "\"in\":[{\"id\":5},{\"id\":6}]}"s, "{\"id\":\"five\"}"s}) {
    const Outcome outcome =
        read(("{\"id\":1}\n\n" + line).append("\r\n{\"id\":2}\n{\"id\":3}\n").append(line));
    EXPECT_THAT(outcome.rows, ElementsAre("1", "2", "3")) << line;
    EXPECT_THAT(outcome.rejects, ElementsAre("3:" + line, "6:" + line)) << outcome.error;
  }
}

TEST(Framing, AnInnerObjectIsNeverTakenForARecord) {
  const std::string inner = "  \"in\": [\n    {\"id\": 9}\n  ]\n";
  for (const std::string& record :
       {"{\n  \"s\": \"open,\n" + inner + "}", "{\n  \"s\": NaN,\n" + inner + "}",
        "{\n  \"s\": \"a\nb\",\n" + inner + "}", "{\n  \"in\": [\n    {\"id\": 9}"s}) {
    const Outcome outcome = read("{\n  \"id\": 1\n}\n" + record + "\n{\n  \"id\": 2\n}\n");
    EXPECT_THAT(outcome.rows, ElementsAre("1", "2")) << record;
    EXPECT_THAT(outcome.rejects, ElementsAre("4:" + record));
  }
  const Outcome headless = read("{\n  \"id\": 1\n}\n  \"id\": 5,\n" + inner + "}\n{\n  \"id\": 2\n}\n");
  EXPECT_THAT(headless.rows, ElementsAre("1", "2"));
  EXPECT_EQ(headless.rejects.size(), 1U);
}

TEST(Framing, InOneLongLineOnlyBracketsCanBoundDamage) {
  const Outcome bounded = read(R"([{"id":1},{"id":NaN,"in":[{"id":9}]},{"id":2}])");
  EXPECT_THAT(bounded.rows, ElementsAre("1", "2"));
  EXPECT_THAT(bounded.rejects, ElementsAre(R"(1:{"id":NaN,"in":[{"id":9}]})"));

  EXPECT_THAT(read(R"([{"id":1},{"s":"open,"in":[{"id":9}]},{"id":2}])").error,
              HasSubstr("[no-record-boundary]: cannot tell where the damaged record at input:1 ends"));
  EXPECT_THAT(read("{\n\"id\": 1\n}\n{\n\"s\": \"open,\n\"in\": [\n{\"id\": 9}\n]\n}\n").error,
              HasSubstr("record at input:4 ends"));
}

TEST(Framing, ATruncatedArrayIsNoticed) {
  const Outcome in_record = read(R"([{"id":1},{"id":2,"s":"cu)");
  EXPECT_THAT(in_record.rows, ElementsAre("1"));
  EXPECT_THAT(in_record.reasons, ElementsAre("invalid JSON: the record ends before it is complete"));

  Lines codes;
  const Result between =
      id_pipe().run(R"([{"id":1},{"id":2})",
                    {.on_reject = [&](const Reject& reject) { codes.push_back(reject.reason.code); }});
  EXPECT_THAT(rows_of(between), ElementsAre("1", "2"));
  EXPECT_THAT(codes, ElementsAre("unclosed-array"));
}

TEST(Framing, WhatIsNotJsonGetsOneMessage) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"\xFF\xFE{\0\"\0"s, "UTF-16"},
           {"\0{\0\"\0i"s, "UTF-16"},
           {"\x1F\x8B\x08", "gzip"},
           {"PAR1....", "Parquet"},
           {"<html>\n<body>", "XML or HTML"},
           {"id,name\n1,a\n", "begins with id,name"},
           {"{'id': 1}\n{'id': 2}\n", "single quotes"},
           {"[INFO] up\n[INFO] down\n", "begins with [INFO] up"},
       }) {
    const Outcome outcome = read(text);
    EXPECT_THAT(outcome.error, HasSubstr("[not-json]: input is not UTF-8 JSON"));
    EXPECT_THAT(outcome.error, HasSubstr(cause));
    EXPECT_THAT(outcome.rejects, IsEmpty());
  }
  EXPECT_THAT(read("starting up\n{\"id\":1}\n").rejects, ElementsAre("1:starting up"));
}

TEST(Framing, StrictLinesNeverJoinOrSplit) {
  Input input = Input::text("a,b\n{\"id\":\n1}\n[{\"id\":2}]\n{\"id\":3}{\"id\":4}\n\n{\"id\":5}");
  input.framing = Framing::Lines;
  const Outcome outcome = run_once(id_pipe(), input, 2, 8);
  EXPECT_THAT(outcome.rows, ElementsAre("NULL", "5"));
  EXPECT_THAT(outcome.rejects, ElementsAre("1:a,b", "2:{\"id\":", "3:1}", "5:{\"id\":3}{\"id\":4}"));
}

TEST(Framing, RejectsAreReplayedWithTheirOwnPlaces) {
  std::string file;
  id_pipe().run({Input::text("{\"id\":1}\n{\n \"id\": \"x\"\n}\n{\"id\":\"\xFF\"}\n", "day.json")},
                {.on_reject = [&](const Reject& reject) { file += reject.to_json() + '\n'; }});
  EXPECT_THAT(file, HasSubstr(R"("record_base64":"eyJpZCI6Iv8ifQ==")"));

  Input replay = Input::text(file, "rejects");
  replay.framing = Framing::Rejects;
  std::vector<Reject> again;
  const Pipe mended = Database(uncached()).prepare("SELECT s.$1:id::STRING" + kFromStream);
  EXPECT_THAT(
      rows_of(mended.run({replay}, {.on_reject = [&](const Reject& reject) { again.push_back(reject); }})),
      ElementsAre("x"));
  ASSERT_EQ(again.size(), 1U);
  EXPECT_EQ(std::tie(again[0].source, again[0].line, again[0].record),
            std::tuple("day.json", 5, "{\"id\":\"\xFF\"}"));

  replay.open = Input::text(file + "{\"id\":1}\n").open;
  EXPECT_THAT(run_once(mended, replay, 1, 100).error, HasSubstr("[not-rejects]: rejects:3 is not a line"));
}

TEST(Rejects, AReplayedRecordHasTheMetadataThatItHad) {
  const auto pipe_casting_to = [](const std::string& type) {
    return Database(uncached())
        .prepare(
            "SELECT METADATA$FILENAME, METADATA$FILE_ROW_NUMBER, METADATA$OFFSET, METADATA$KEY, "
            "METADATA$TOPIC, s.$1:id::" +
            type + kFromStream);
  };
  Input first = Input::text("{\n \"id\": 1\n}\n{\n \"id\": \"x\"\n}\n", "day.json");
  first.metadata = {.offset = -7, .key = "\xFF"};
  std::string file;
  pipe_casting_to("INT").run({first},
                             {.on_reject = [&](const Reject& reject) { file += reject.to_json() + "\n"; }});

  Input replay = Input::text(file, "rejects");
  replay.framing = Framing::Rejects;
  replay.metadata.topic = "of the rejects file";
  const Pipe mended = pipe_casting_to("STRING");
  EXPECT_THAT(rows_of(mended.run({replay})), ElementsAre(rows_of(mended.run({first})).at(1)));
}

TEST(Framing, AnEndlessRecordIsRefused) {
  struct Endless final : ByteSource {
    size_t read(char* buffer, size_t capacity) override {
      std::fill_n(buffer, capacity, 'a');
      head.remove_prefix(head.copy(buffer, capacity));
      return capacity;
    }
    std::string_view head = "{\"id\":1}\n{\"s\":\"";
  };
  const Outcome outcome =
      run_once(id_pipe(), {"big", [] { return std::make_unique<Endless>(); }}, 2, 256 << 10);
  EXPECT_THAT(outcome.rows, ElementsAre("1"));
  EXPECT_THAT(outcome.error, HasSubstr("[record-too-large]: record at big:2 is larger than 128 MB"));
}

TEST(Framing, RecordsOfAStalledPipeComeOutAndItCanBeCancelled) {
  struct Signal final : Sink {
    void write(const Batch& batch) override { arrived.at(count++).set_value(rows_of({batch})); }
    std::array<std::promise<Lines>, 2> arrived;
    size_t count = 0;
  } sink;
  std::array<int, 2> ends{};
  ASSERT_EQ(::pipe(ends.data()), 0);
  std::atomic<bool> cancel = false;
  auto error = std::async(std::launch::async, [&] {
    return error_of([&] { id_pipe().run({Input::descriptor(ends[0], "pipe")}, sink, {.cancel = &cancel}); });
  });
  const auto send = [&](std::string_view text) { ASSERT_GT(::write(ends[1], text.data(), text.size()), 0); };

  send("{\"id\":1}\n{\n  \"id\":");
  EXPECT_THAT(sink.arrived[0].get_future().get(), ElementsAre("1"));
  send(" 2\n}");
  EXPECT_THAT(sink.arrived[1].get_future().get(), ElementsAre("2"));
  cancel = true;
  EXPECT_THAT(error.get(), HasSubstr("[cancelled]"));
  for (const int end : ends) ::close(end);
}

TEST(Framing, InputsAreReadInOrderAndNumberedApart) {
  const Pipe pipe = Database(uncached())
                        .prepare("SELECT METADATA$FILENAME, METADATA$FILE_ROW_NUMBER, s.$1:id" + kFromStream);
  const std::vector inputs{Input::text("[{\"id\":1},\n{\"id\":2}]", "a"), Input::text("", "b"),
                           Input::text("\n{\"id\":3}\n\n{\"id\":4}", "c")};
  EXPECT_THAT(rows_of(pipe.run(inputs, {.threads = 3, .window_bytes = 4})),
              ElementsAre("a|1|1", "a|2|2", "c|1|3", "c|2|4"));
  EXPECT_ERROR(pipe.run({Input::file("no such file")}),
               "[cannot-read]: cannot read no such file: No such file");
  EXPECT_ERROR(pipe.run({Input::file("tests")}), "Is a directory");
}

// The property test: files of every layout, with random records damaged.

struct Style {
  const char* name;
  std::string open;
  std::string separator;
  std::string close;
  std::optional<std::string> margin;  // Set if records are indented over several lines.
  bool has_lines = true;              // Whether damage to its structure leaves a record bounded.
};

class Generator {
 public:
  Generator(const Style& style, unsigned seed) : style_(style), random_(seed), text(style.open) {
    for (int id = 0; id < 400; ++id) add_record(id);
    text += style.close;
  }

 private:
  size_t below(size_t bound) { return random_() % bound; }

  std::string line(int depth) const {
    return style_.margin ? '\n' + *style_.margin + std::string(2 * depth, ' ') : "";
  }

  // Inner objects and strings look as much like record boundaries as they can.
  std::string make_record(int id) {
    std::string record = '{' + line(1) + "\"id\":" + std::to_string(id) + ',' + line(1) + "\"s\":\"é" +
                         (below(3) == 0 ? R"(},{\"id\":7}{)" : std::string(below(40), 'x')) + "\"," +
                         line(1) + "\"in\":[";
    for (size_t count = below(20) == 0 ? 60 : below(4); count > 0; --count) {
      record += line(2) + R"({"id":-1})" + (count > 1 ? "," : "");
    }
    return record + line(1) + ']' + line(0) + '}';
  }

  void damage(std::string& record) {
    const size_t in_string = record.find("é");
    switch (below(style_.has_lines ? 6 : 3)) {
      case 0: record[in_string + 1] = 'x'; break;
      case 1: record.insert(in_string, "\x01"); break;
      case 2: record.insert(record.find(':') + 1, "NaN"); break;
      case 3: record.resize(in_string + below(record.size() - in_string - 1)); break;
      case 4: record.erase(record.rfind('"', record.find("\"in\"") - 1), 1); break;
      default: record.pop_back();
    }
  }

  void add_record(int id) {
    if (id > 0) text += style_.separator;
    std::string record = make_record(id);
    if (below(12) == 0) {
      damage(record);
      damaged_lines.push_back(std::to_string(std::ranges::count(text, '\n') + 1));
    } else {
      rows.push_back(std::to_string(id) + '|' + std::to_string(id + 1));
    }
    text += record;
  }

  const Style& style_;
  std::mt19937 random_;

 public:
  std::string text;
  Lines rows;
  Lines damaged_lines;
};

TEST(Framing, RandomDamageCostsOnlyItsRecordsAtAnyWindowSizeAndThreadCount) {
  const Style styles[] = {
      {"lines", "", "\n", "\n"},
      {"CRLF and blank lines", "\xEF\xBB\xBF", "\r\n\r\n", ""},
      {"indented", "", "\n", "\n", ""},
      {"array of lines", "[\n  ", ",\n  ", "\n]\n"},
      {"indented array", "[\n  ", ",\n  ", "\n]\n", "  "},
      {"one-line array", "[", ",", "]", std::nullopt, false},
      {"run together", "", "", "", std::nullopt, false},
  };
  const Pipe numbered =
      Database(uncached()).prepare("SELECT s.$1:id::INT, METADATA$FILE_ROW_NUMBER" + kFromStream);
  for (const Style& style : styles) {
    for (unsigned seed = 0; seed < 3; ++seed) {
      SCOPED_TRACE(style.name + " with seed "s + std::to_string(seed));
      const Generator file(style, seed);
      const Outcome outcome = read(file.text, numbered, {1 + seed, 100 + seed, 3000 + seed});
      Lines reject_lines;
      for (const std::string& reject : outcome.rejects)
        reject_lines.push_back(reject.substr(0, reject.find(':')));
      EXPECT_EQ(outcome.error, "");
      EXPECT_EQ(outcome.rows, file.rows);
      EXPECT_EQ(reject_lines, file.damaged_lines);
      EXPECT_EQ(read(file.text, id_pipe(), {50 + seed, 700 + seed}).rejects, outcome.rejects);
    }
  }
}

// Whatever the bytes are, how they are cut makes no difference.
TEST(Framing, ArbitraryDamageIsReadAlikeAtAnyWindowSize) {
  constexpr std::string_view kBytes = "{}[]\",:\n \\1";
  const Style styles[] = {{"lines", "", "\n", "\n"}, {"indented array", "[\n  ", ",\n  ", "\n]\n", "  "}};
  std::mt19937 random(1);
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    std::string text = Generator(styles[seed % 2], seed).text;
    for (int edits = 0; edits < 150; ++edits) {
      text.replace(random() % text.size(), random() % 3, random() % 2, kBytes[random() % kBytes.size()]);
    }
    EXPECT_GT(read(text, id_pipe(), {1 + seed, 200 + seed}).rejects.size(), 0U);
  }
}

}  // namespace
}  // namespace penstock::testing
