#include "parser/tree/foreign_statements.h"

#include <algorithm>
#include <ranges>

#include "parser/tokens/literals.h"

namespace penstock::parser {
namespace {

// Lists of phrases, with a comma and a space between them.
using Phrases = std::string_view;

constexpr Phrases kIgnored =
    "COMMENT ON, COMMENT IF, GRANT, REVOKE, USE ROLE, USE SECONDARY ROLES, USE WAREHOUSE";

constexpr Phrases kRefused =
    "ALTER DATABASE, ALTER FUNCTION, ALTER SCHEMA, ALTER STREAM, ANALYZE, APPLY, BEGIN, BSORT, CALL, COMMIT, "
    "COPY, DECLARE, EXECUTE, EXPLAIN, GATHER, GET, LIST, LOCK, MERGE, PUT, REMOVE, ROLLBACK, "
    "START TRANSACTION, UNDROP, VACUUM, VJOIN";

constexpr Phrases kChangingVerbs = "CREATE, ALTER, DROP";
constexpr Phrases kListingVerbs = "DESCRIBE, DESC, SHOW";

constexpr Phrases kModifiers =
    "OR REPLACE, OR ALTER, GLOBAL, ICEBERG, INTERACTIVE, LOCAL, PUBLIC, RECURSIVE, SECURE, TEMP, TEMPORARY, "
    "TRANSIENT, UNIQUE, VOLATILE";

// These say who may do what, and on which machines. A script that deploys a pipe often sets them up too.
constexpr Phrases kAccountObjects =
    "AUTHENTICATION POLICY, DATABASE ROLE, MASKING POLICY, NETWORK POLICY, NETWORK RULE, "
    "NOTIFICATION INTEGRATION, RESOURCE MONITOR, ROLE, ROW ACCESS POLICY, SECURITY INTEGRATION, "
    "STORAGE INTEGRATION, TAG, USER, WAREHOUSE";

constexpr Phrases kRefusedObjects =
    "ACCOUNT, AGGREGATE FUNCTION, ALERT, COLUMNS, DYNAMIC TABLE, ERROR INPUT STREAM, ERROR OUTPUT STREAM, "
    "EVENT TABLE, EXTENSION, EXTERNAL FUNCTION, EXTERNAL TABLE, FILE FORMAT, GRANTS, HYBRID TABLE, INDEX, "
    "MATERIALIZED VIEW, MATERIALIZED WINDOW, MEMORY TABLE, METRONOME, PARAMETERS, PROCEDURE, SEQUENCE, "
    "STAGE, "
    "STAGES, TASK, TRIGGER, TYPE, VIEW, VIEWS, WAREHOUSES, WINDOW";

constexpr Phrases kOwnObjects = "TABLE, PIPE, FUNCTION, SCHEMA, STREAM, INPUT STREAM, OUTPUT STREAM";

// Reads words from the start of a statement.
class Words {
 public:
  explicit Words(const Tokens& tokens) : tokens_(tokens) {}

  bool take(std::string_view phrase) {
    size_t at = next_;
    for (; !phrase.empty(); ++at) {
      const std::string_view word = phrase.substr(0, phrase.find(' '));
      if (!base::equal_ignoring_case(word, tokens_.text(at))) return false;
      phrase.remove_prefix(std::min(word.size() + 1, phrase.size()));
    }
    next_ = at;
    return true;
  }

  // The first of the phrases that comes next, or an empty one.
  std::string take_any(Phrases phrases) {
    for (const auto phrase : std::views::split(phrases, std::string_view(", "))) {
      if (take(std::string_view(phrase))) return {std::from_range, phrase};
    }
    return "";
  }

  void skip_modifiers() {
    while (!take_any(kModifiers).empty()) {
    }
  }

  std::optional<QualifiedName> take_name() {
    QualifiedName name;
    do {
      if (!is_name(tokens_.type(next_)) && !is_word(tokens_.type(next_))) return std::nullopt;
      name.parts.push_back(read_identifier(tokens_.span(next_++)));
    } while (take("."));
    return name;
  }

  bool at_end() const { return tokens_.type(next_) == kEnd; }

  base::SourceSpan taken() const { return tokens_.span(0).through(tokens_.span(next_ - 1)); }

 private:
  const Tokens& tokens_;
  size_t next_ = 0;
};

Statement refused(std::string what, const Words& words, const Tokens& tokens) {
  const auto kind = what.ends_with("WINDOW") ? Unsupported::Kind::StreamWindow : Unsupported::Kind::Other;
  return {Unsupported{kind, std::move(what), words.taken()}, tokens.span()};
}

}  // namespace

std::optional<Statement> foreign_statement(const Tokens& tokens) {
  Words words(tokens);
  if (std::string what = words.take_any(kIgnored); !what.empty())
    return Statement{Ignored{std::move(what)}, tokens.span()};
  if (std::string what = words.take_any(kRefused); !what.empty())
    return refused(std::move(what), words, tokens);

  std::string verb = words.take_any(kChangingVerbs);
  const bool changes = !verb.empty();
  if (!changes) verb = words.take_any(kListingVerbs);
  words.skip_modifiers();
  if (verb.empty() || words.take("USER FUNCTIONS")) return std::nullopt;

  std::string object = words.take_any(kAccountObjects);
  // With nothing after it, DATABASE ROLE is a database of that name.
  if (object == "DATABASE ROLE" && words.at_end()) return std::nullopt;
  if (changes && !object.empty()) return Statement{Ignored{verb + ' ' + object}, tokens.span()};
  if (object.empty()) object = words.take_any(kRefusedObjects);
  // DESCRIBE needs no kind of object, so in `DESCRIBE account` the word is a table's name.
  if (object.empty() || (verb.starts_with("DESC") && (words.at_end() || words.take("."))))
    return std::nullopt;
  return refused(verb + ' ' + object, words, tokens);
}

std::optional<QualifiedName> created_name(const Tokens& tokens) {
  Words words(tokens);
  if (words.take("CREATE")) {
    words.skip_modifiers();
    if (words.take_any(kOwnObjects).empty()) return std::nullopt;
  } else if (!words.take("ALTER TABLE")) {
    return std::nullopt;
  }
  words.take_any("IF NOT EXISTS, IF EXISTS");
  return words.take_name();
}

}  // namespace penstock::parser
