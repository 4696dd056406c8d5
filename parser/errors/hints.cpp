// Slips are known in two ways: by the look of the tokens at the error, or by making a small edit and
// seeing whether the grammar then gets further.
#include "parser/errors/hints.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "base/name.h"
#include "base/suggest.h"
#include "grammar/SqlParser.h"
#include "parser/errors/syntax_error.h"

namespace penstock::parser {
namespace {

using P = grammar::SqlParser;

// An edit is believed if the grammar then takes this many tokens from the error on, or all of them.
constexpr size_t kProofLength = 4;
// Each edit that is tried reads the statement again, which is too slow for a very long one.
constexpr size_t kMostTokensToRepair = 20'000;

class Hinter {
 public:
  Hinter(const Tokens& tokens, size_t rule, const Expectations& expected)
      : tokens_(tokens), rule_(rule), expected_(expected), at_(expected.position) {}

  std::string find() const {
    for (const auto slip :
         {&Hinter::stray_character, &Hinter::odd_key, &Hinter::other_dialect, &Hinter::split_operator,
          &Hinter::statement_shape, &Hinter::missing_semicolon, &Hinter::misspelt_keyword,
          &Hinter::extra_comma, &Hinter::keyword_as_name, &Hinter::wrong_quotes, &Hinter::runaway_string,
          &Hinter::missing_token, &Hinter::missing_comma, &Hinter::unbalanced}) {
      if (std::string hint = (this->*slip)(); !hint.empty()) return hint;
    }
    return "";
  }

 private:
  TokenType type(ptrdiff_t offset = 0) const { return tokens_.type(at_ + offset); }
  std::string_view text(ptrdiff_t offset = 0) const { return tokens_.text(at_ + offset); }
  bool touches_previous() const { return at_ > 0 && tokens_.at(at_ - 1).end == tokens_.at(at_).begin; }

  bool is_any(ptrdiff_t offset, std::initializer_list<TokenType> types) const {
    return std::ranges::contains(types, type(offset));
  }

  bool has_before(TokenType wanted) const {
    return std::ranges::contains(std::span(tokens_.list).first(at_), wanted, &Token::type);
  }

  bool starts_line(ptrdiff_t offset) const {
    const size_t index = at_ + offset;
    if (index == 0 || index >= tokens_.size()) return true;
    return base::SourceSpan{tokens_.source, tokens_.at(index - 1).end, tokens_.at(index).begin}
        .text()
        .contains('\n');
  }

  // Over the whole statement.
  ptrdiff_t open_parentheses() const {
    return std::ranges::count(tokens_.list, P::LEFT_PAREN, &Token::type) -
           std::ranges::count(tokens_.list, P::RIGHT_PAREN, &Token::type);
  }

  // Whether the error goes once the `count` tokens from `index` are replaced.
  bool mends(size_t index, size_t count, std::initializer_list<TokenType> replacement) const {
    if (at_ > kMostTokensToRepair || index + count >= tokens_.size()) return false;
    const auto start = tokens_.list.begin();
    std::vector<Token> edited(start, start + index);
    for (const TokenType added : replacement) edited.push_back({added});
    edited.insert(edited.end(), start + index + count, start + std::min(at_ + kProofLength, tokens_.size()));
    return find_expectations(edited, rule_, index).position == edited.size();
  }

  std::string stray_character() const {
    if (type() != P::UNEXPECTED) return "";
    if (text() == "&&") return "Write AND.";
    if (text() == "!") return "Write NOT, or != to compare.";
    if (text() == "`") return "Quote a name with double quotes.";
    if (text() == "#") return "A comment starts with --.";
    if (text() == "^") return "Use POWER(x, y) or BITXOR(x, y).";
    if (text() == "~") return "Use REGEXP_LIKE or REGEXP_INSTR to match a pattern.";
    if (text() == "|") return "Join text with ||.";
    if (text() == "$") return "The record is $1, and a key of it is $1:key. There are no session variables.";
    for (const std::string_view quote : {"‘", "’", "“", "”"}) {
      if (text().starts_with(quote))
        return "This is a typographic quote. Use ' for a string and \" for a name.";
    }
    return "";
  }

  std::string odd_key() const {
    const bool numeric = is_any(0, {P::NUMBER, P::MALFORMED_NUMBER});
    if (is_any(-1, {P::COLON, P::DOT}) && (numeric || is_any(0, {P::STRING, P::STAGE}))) {
      const std::string_view key = type() == P::STRING ? text().substr(1, text().size() - 2) : text();
      return fmt::format("Write a key that is not a plain name in double quotes: \"{}\".", key);
    }
    if (numeric && text().starts_with('.') && touches_previous()) {
      return fmt::format("Write [{0}] for an element of an array, or .\"{0}\" for a key.", text().substr(1));
    }
    if (type() == P::MALFORMED_NUMBER) return "A name that starts with a digit needs double quotes.";
    if (type(-1) == P::LEFT_BRACKET && type() == P::RIGHT_BRACKET) {
      return "Write an index such as [0], or use LATERAL FLATTEN for a row from each element.";
    }
    return "";
  }

  std::string other_dialect() const {
    if (type() == P::LESS && expected_.includes(P::PRECISION))
      return "The parts of a type go in parentheses, as in LIST(INT).";
    if (type() == P::THEN && open_parentheses() == 0)
      return "Write CASE WHEN a THEN b ELSE c END, or IFF(a, b, c).";
    if (type(-1) == P::IN && expected_.includes(P::LEFT_PAREN))
      return "The list goes in parentheses: IN (a, b).";
    if (type(-1) == P::IS && expected_.includes(P::NULL_)) return "To compare two values, write =.";
    if (type() == P::COMMA && mends(at_, 1, {P::AS})) return "Write CAST(value AS type), or value::type.";
    return "";
  }

  std::string split_operator() const {
    if (type(-1) == P::EQUAL && type() == P::GREATER) return "Write => without a space.";
    if (type(-1) == P::COLON && type() == P::COLON) return "Write :: without a space.";
    for (const ptrdiff_t offset : {0, -1}) {
      if (type(offset) == P::FAT_ARROW && mends(at_ + offset, 1, {P::GREATER_OR_EQUAL}))
        return "To compare, write >=.";
    }
    return "";
  }

  std::string statement_shape() const {
    if (type(-1) == P::FROM && type() == P::SELECT) return "Put the query in parentheses: FROM (SELECT …).";
    if (has_before(P::PIPE) && !has_before(P::INTO) && is_any(0, {P::SELECT, P::INSERT, P::INTO})) {
      return "A pipe is defined as CREATE PIPE name AS COPY INTO table (columns) FROM (SELECT …).";
    }
    const bool is_join = is_any(0, {P::LEFT, P::INNER, P::CROSS, P::JOIN});
    if (has_before(P::COPY) && expected_.includes(kEnd) && (type() == P::WHERE || is_join)) {
      return "Joins and WHERE belong to the pipe's query, inside the parentheses of FROM (SELECT …).";
    }
    if (is_join && has_before(P::WHERE)) return "Joins come before WHERE.";
    if (has_before(P::FUNCTION) && (type() == P::AS || type(-1) == P::AS)) {
      return "A function is defined as CREATE FUNCTION f(a type) RETURNS type AS $$ expression $$.";
    }
    return "";
  }

  std::string missing_semicolon() const {
    const auto starts_statement = [&](ptrdiff_t offset) {
      return is_any(offset, {P::CREATE, P::SELECT, P::INSERT, P::ALTER, P::DROP, P::UPDATE, P::DELETE,
                             P::TRUNCATE, P::USE, P::SHOW, P::DESCRIBE});
    };
    // A first word that is not reserved may have been taken for an alias or an option, so the error comes
    // later.
    for (const ptrdiff_t offset : {0, -1, -2, -3}) {
      if (at_ + offset == 0 || !starts_statement(offset)) continue;
      if (expected_at(at_ + offset).includes(kEnd)) {
        return fmt::format("Is a semicolon missing before {}?", base::ascii_upper(text(offset)));
      }
    }
    return "";
  }

  Expectations expected_at(size_t index) const {
    if (index == at_) return expected_;
    if (at_ > kMostTokensToRepair) return {};
    return find_expectations(std::span(tokens_.list).first(index), rule_, index);
  }

  // A misspelt keyword is often taken for a name, so that the error shows a token or two later.
  std::string misspelt_keyword() const {
    for (const ptrdiff_t offset : {0, -1, -2}) {
      if (!is_word(type(offset))) continue;
      const Expectations there = expected_at(at_ + offset);
      std::vector<std::string> candidates;
      for (const TokenType keyword : there.tokens) {
        if (is_keyword(keyword) && keyword != type(offset)) candidates.emplace_back(spelling(keyword));
      }
      while (const std::optional<std::string> keyword = base::suggest(text(offset), candidates)) {
        if (mends(at_ + offset, 1, {word_type(*keyword)})) {
          return fmt::format("Did you mean {} instead of {}?", *keyword, text(offset));
        }
        std::erase(candidates, *keyword);
      }
    }
    return "";
  }

  std::string extra_comma() const {
    if (type(-1) != P::COMMA || !mends(at_ - 1, 1, {})) return "";
    return type() == kEnd ? "Remove the last comma."
                          : fmt::format("Remove the comma before \"{}\".", excerpt(text()));
  }

  std::string keyword_as_name() const {
    if (is_keyword(type()) && !is_name(type()) && mends(at_, 1, {P::WORD}) && !mends(at_, 0, {P::WORD})) {
      return fmt::format("{} is a reserved word. As a name it needs double quotes: \"{}\".",
                         base::ascii_upper(text()), text());
    }
    if (is_name(type(-1)) && !is_bare_name(type(-1)) && type() != kEnd && mends(at_ - 1, 0, {P::AS})) {
      return fmt::format("If {0} is an alias, write AS {0}.", text(-1));
    }
    return "";
  }

  std::string wrong_quotes() const {
    if (type() == P::STRING && mends(at_, 1, {P::QUOTED_NAME})) {
      return "Single quotes make a string. A name takes double quotes, or none.";
    }
    for (const ptrdiff_t offset : {0, -1}) {
      const bool fits =
          type(offset) == P::QUOTED_NAME ||
          (is_name(type(offset)) && type(offset + 1) != P::LEFT_PAREN && type(offset - 1) == P::LEFT_BRACE);
      if (fits && mends(at_ + offset, 1, {P::STRING})) return "A string takes single quotes.";
    }
    return "";
  }

  // The word before the error may have been taken for an alias, when it starts the next item.
  std::string missing_comma() const {
    const ptrdiff_t likelier = starts_line(-1) && !starts_line(0) ? -1 : 0;
    for (const ptrdiff_t offset : {likelier, -1 - likelier}) {
      if (type(offset) == kEnd || type(offset) == P::FROM || !mends(at_ + offset, 0, {P::COMMA})) continue;
      return fmt::format("Is a comma missing before \"{}\"?", excerpt(text(offset)));
    }
    return "";
  }

  std::string missing_token() const {
    for (const TokenType missing : {P::RIGHT_PAREN, P::RIGHT_BRACKET, P::RIGHT_BRACE, P::END, P::THEN,
                                    P::INTO, P::FROM, P::JOIN, P::KEY, P::ON}) {
      // Where any name would do, so would a keyword that is not reserved.
      const bool is_just_a_name = is_name(missing) && expected_.includes(P::WORD);
      if (is_just_a_name || (missing == P::RIGHT_PAREN && open_parentheses() <= 0)) continue;
      if (missing == P::ON && mends(at_ - 1, 0, {missing}))
        return "Is ON missing before the join's condition?";
      if (!expected_.includes(missing) || !mends(at_, 0, {missing})) continue;
      if (missing == P::FROM && type(-1) != P::RIGHT_PAREN && mends(at_, 0, {P::COMMA})) continue;
      const std::string_view quote = is_keyword(missing) ? "" : "\"";
      return fmt::format("Is {0}{1}{0} missing here?", quote, spelling(missing));
    }
    return "";
  }

  std::string unbalanced() const {
    if (open_parentheses() < 0 && type() == P::RIGHT_PAREN) return "This parenthesis closes nothing.";
    return open_parentheses() > 0 && type() == kEnd ? "A parenthesis is still open." : "";
  }

  // With one quote missing, each later quote opens what it was meant to close.
  std::string runaway_string() const {
    if (!(type(-1) == P::STRING && touches_previous()) &&
        !(type(-2) == P::STRING && type() == P::STRING && touches_previous()))
      return "";
    return "A string ends just before this. Is a closing quote missing earlier, or should this one be "
           "written ''?";
  }

  const Tokens& tokens_;
  size_t rule_;
  const Expectations& expected_;
  size_t at_;
};

}  // namespace

std::string find_hint(const Tokens& tokens, size_t rule, const Expectations& expected) {
  return Hinter(tokens, rule, expected).find();
}

}  // namespace penstock::parser
