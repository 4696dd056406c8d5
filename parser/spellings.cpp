#include "parser/spellings.h"

#include <algorithm>

#include "base/name.h"
#include "grammar/SqlParser.h"
#include "parser/tokens/context.h"
#include "parser/tokens/scanner.h"

namespace penstock::parser {
namespace {

using P = grammar::SqlParser;

class Finder {
 public:
  explicit Finder(const base::SourceSpan& text) : tokens_(scan_one(text)) { resolve_context(tokens_); }

  std::vector<ForeignSpelling> find() && {
    for (; at_ < tokens_.size(); ++at_) {
      if (type() == P::LEFT_PAREN) callers_.push_back(base::ascii_upper(tokens_.text(at_ - 1)));
      if (type() == P::RIGHT_PAREN && !callers_.empty()) callers_.pop_back();
      check_literal();
      check_call();
      check_clause();
    }
    return std::move(found_);
  }

 private:
  TokenType type(ptrdiff_t offset = 0) const { return tokens_.type(at_ + offset); }
  bool spells(ptrdiff_t offset, std::string_view word) const {
    return base::equal_ignoring_case(tokens_.text(at_ + offset), word);
  }

  void note(size_t token_count, std::string_view what, std::string_view hint) {
    found_.push_back({tokens_.span(at_).through(tokens_.span(at_ + token_count - 1)), what, hint});
  }

  void check_literal() {
    if (type(1) == P::STRING && spells(0, "E")) {
      note(2, "E'…' strings", "Leave out the E: every string has escapes.");
    }
    if (type() == P::INTERVAL && type(1) == P::NUMBER) {
      note(2, "an INTERVAL without quotes", "Write it like INTERVAL '1 day'.");
    }
    if (is_word(type()) &&
        std::ranges::any_of(tokens_.text(at_), [](unsigned char byte) { return byte >= 0x80; })) {
      note(1, "letters beyond ASCII in a name without quotes", "Put it in double quotes.");
    }
  }

  void check_call() {
    const bool is_side = type() == P::LEADING || type() == P::TRAILING || type() == P::BOTH;
    const bool is_from = type() == P::FROM && type(-1) != P::DISTINCT;
    if (callers_.empty() || !(is_side || is_from)) return;
    if (callers_.back() == "TRIM") {
      note(1, "this form of TRIM", "Write TRIM(text, characters), or LTRIM or RTRIM.");
    } else if (callers_.back().starts_with("SUBSTR")) {
      note(1, "this form of SUBSTRING", "Write SUBSTRING(text, start, length).");
    }
    callers_.back().clear();  // Once is enough for a call.
  }

  void check_clause() {
    if (type() == P::FAT_ARROW && callers_.empty() && type(1) == P::SELECT) {
      note(1, "=> between queries", "Write the first query in FROM, as a derived table.");
    }
    if (type() == P::LIMIT && type(1) == P::ALL) note(2, "LIMIT ALL", "Leave it out.");
    if (type() == P::ILIKE && spells(1, "ALL") && type(2) == P::LEFT_PAREN) {
      note(2, "ILIKE ALL", "Write an ILIKE for each pattern, and join them with AND.");
    }
    const bool is_like = type(-3) == P::LIKE || type(-3) == P::ILIKE;
    if (is_like && (spells(-2, "ANY") || spells(-2, "ALL")) &&
        (type() == P::ARRAY || type() == P::LEFT_BRACKET)) {
      note(1, "an array of patterns", "List them in the parentheses: LIKE ANY ('a%', 'b%').");
    }
  }

  Tokens tokens_;
  size_t at_ = 0;
  std::vector<std::string> callers_;  // The word before each open parenthesis.
  std::vector<ForeignSpelling> found_;
};

}  // namespace

std::vector<ForeignSpelling> find_foreign_spellings(const base::SourceSpan& text) {
  return Finder(text).find();
}

}  // namespace penstock::parser
