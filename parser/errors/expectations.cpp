#include "parser/errors/expectations.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_set>

#include "grammar/SqlParser.h"

namespace penstock::parser {
namespace {

using P = grammar::SqlParser;
using antlr4::atn::ATNState;

// How to speak of a rule that could start here, in place of its first tokens. An empty phrase hides a
// rule that is seldom what the writer meant.
std::optional<std::string_view> phrase_for_rule(size_t rule) {
  switch (rule) {
    case P::RuleStatement: return "a statement such as SELECT, CREATE or INSERT";
    case P::RuleQuery: return "a query";
    case P::RuleArgument:
    case P::RuleSelectItem:
    case P::RuleExpression:
    case P::RulePredicate:
    case P::RuleArithmetic:
    case P::RuleOperand: return "an expression";
    case P::RuleTest:
    case P::RuleStep: return "an operator";
    case P::RuleTypeName: return "a type";
    case P::RuleTarget:
    case P::RuleCreatedName:
    case P::RuleAlteredName:
    case P::RuleIdentifier: return "a name";
    case P::RuleTableElement: return "a column's name";
    case P::RuleTableReference:
    case P::RuleSource: return "a table, a table function or a query in parentheses";
    case P::RuleJoinKind: return "a join";
    case P::RuleColumnProperty: return "a constraint";
    case P::RuleOptionValue:
    case P::RuleScalar: return "a value";
    case P::RuleOption: return "an option";
    case P::RuleAlias:
    case P::RuleAnything:
    case P::RuleBareName:
    case P::RuleCall:
    case P::RuleEnforcement:
    case P::RuleFunctionProperty:
    case P::RuleLateralView:
    case P::RuleLimit:
    case P::RuleMember:
    case P::RuleModifier:
    case P::RulePiece:
    case P::RuleProperty:
    case P::RuleRefusedAlteration:
    case P::RuleRefusedCallSuffix:
    case P::RuleRefusedClause:
    case P::RuleRefusedSubquery:
    case P::RuleRefusedSuffix:
    case P::RuleRemark:
    case P::RuleRowPolicy:
    case P::RuleTimeZone: return "";
    default: return std::nullopt;
  }
}

std::string phrase_for_token(TokenType type, size_t rule) {
  if (rule == P::RuleExpression || rule == P::RuleArithmetic) return "an operator";
  if (rule == P::RulePredicate || rule == P::RuleOperand) return "an expression";
  const bool optional_tail = rule == P::RuleReference || rule == P::RuleQualifiedName ||
                             rule == P::RuleTarget || rule == P::RuleQueryChain ||
                             rule == P::RuleTableReference ||
                             (rule == P::RuleArguments && is_keyword(type)) ||
                             (rule == P::RuleTypeName && (type == P::LEFT_PAREN || type == P::LEFT_BRACKET));
  if (optional_tail) return "";
  switch (type) {
    case kEnd: return "the end of the statement";
    case P::COMMA: return "a comma";
    case P::STRING: return "a string in single quotes";
    case P::NUMBER: return "a number";
    case P::FOREACH:
    case P::PRECISION:
    case P::VARYING:
    case P::TOP:
    case P::ALL:
    case P::DISTINCT: return "";
    default: break;
  }
  const std::string text(spelling(type));
  return is_keyword(type) || text.empty() ? text : '"' + text + '"';
}

class Recognizer {
 public:
  Recognizer(std::span<const Token> tokens, size_t known_good)
      : atn_(P(nullptr).getATN()), tokens_(tokens), furthest_(known_good) {}

  Expectations run(size_t rule) {
    ends(rule, 0, kNowhere);
    return {furthest_, {expected_.begin(), expected_.end()}, phrases_};
  }

 private:
  static constexpr size_t kNowhere = -1;

  struct Visit {
    const ATNState* state;
    size_t position;
  };

  TokenType type_at(size_t position) const { return position < tokens_.size() ? tokens_[position].type : 0; }

  void add_phrase(std::string_view phrase) {
    if (!phrase.empty() && !std::ranges::contains(phrases_, phrase)) phrases_.emplace_back(phrase);
  }

  void reach(size_t position) {
    if (position <= furthest_) return;
    furthest_ = position;
    expected_.clear();
    phrases_.clear();
  }

  // The positions at which a rule can end. At `spoken_for`, a phrase for an outer rule stands for this one.
  const std::vector<size_t>& ends(size_t rule, size_t start, size_t spoken_for) {
    const auto [entry, added] = ends_.try_emplace({start, rule});
    if (!added) return entry->second;
    if (const auto phrase = phrase_for_rule(rule); phrase && start == furthest_ && start != spoken_for) {
      add_phrase(*phrase);
      spoken_for = start;
    }

    std::vector<Visit> pending = {{atn_.ruleToStartState[rule], start}};
    std::unordered_set<size_t> seen;
    while (!pending.empty()) {
      const Visit visit = pending.back();
      pending.pop_back();
      if (!seen.insert(visit.position * atn_.states.size() + visit.state->stateNumber).second) continue;
      if (visit.state == atn_.ruleToStopState[rule]) {
        entry->second.push_back(visit.position);
        continue;
      }
      // In reverse, so that phrases come in the grammar's order.
      for (size_t index = visit.state->transitions.size(); index-- > 0;) {
        follow(*visit.state->transitions[index], rule, visit.position, spoken_for, pending);
      }
    }
    return entry->second;
  }

  void follow(const antlr4::atn::Transition& transition, size_t rule, size_t position, size_t spoken_for,
              std::vector<Visit>& pending) {
    if (transition.getTransitionType() == antlr4::atn::TransitionType::RULE) {
      const auto& call = static_cast<const antlr4::atn::RuleTransition&>(transition);
      if (position < furthest_ && !can_start(call.target, position)) return;
      for (size_t end : ends(call.ruleIndex, position, spoken_for))
        pending.push_back({call.followState, end});
    } else if (transition.isEpsilon()) {
      pending.push_back({transition.target, position});
    } else if (transition.matches(type_at(position), antlr4::Token::MIN_USER_TOKEN_TYPE, atn_.maxTokenType)) {
      reach(position + 1);
      pending.push_back({transition.target, position + 1});
    } else if (position == furthest_ &&
               transition.getTransitionType() != antlr4::atn::TransitionType::NOT_SET) {
      for (const TokenType type : transition.label().toList()) {
        expected_.insert(type);
        if (position != spoken_for) add_phrase(phrase_for_token(type, rule));
      }
    }
  }

  bool can_start(ATNState* rule_start, size_t position) const {
    const antlr4::misc::IntervalSet& first = atn_.nextTokens(rule_start);
    return first.contains(type_at(position)) || first.contains(antlr4::Token::EPSILON);
  }

  const antlr4::atn::ATN& atn_;
  std::span<const Token> tokens_;
  size_t furthest_;
  std::set<TokenType> expected_;
  std::vector<std::string> phrases_;
  std::map<std::pair<size_t, size_t>, std::vector<size_t>> ends_;  // By start and rule.
};

}  // namespace

bool Expectations::includes(TokenType type) const { return std::ranges::contains(tokens, type); }

Expectations find_expectations(std::span<const Token> tokens, size_t rule, size_t known_good) {
  return Recognizer(tokens, known_good).run(rule);
}

}  // namespace penstock::parser
