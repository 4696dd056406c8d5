// Turns a plan into a graph. Only what an output, a filter or a step needs is visited.
#include <algorithm>
#include <functional>

#include "codegen/graph/node_table.h"
#include "runtime/builtins/internal.h"

namespace penstock::codegen {
namespace {

using base::SqlType;
using base::TypeKind;
using runtime::Expansion;
using runtime::PathNode;

class Analyser {
 public:
  Analyser(bool trace, runtime::Program& program) : trace_(trace), program_(program) {}

  Graph analyse(const semantic::Plan& plan) {
    std::visit([this](const auto& source) { add_source(source); }, plan.source);
    for (const semantic::MetadataColumn& metadata : plan.metadata) {
      bind(metadata.column, nodes_.add({.what = metadata.kind, .type = metadata.column.type}));
    }
    for (; step_ < plan.steps.size(); ++step_) {
      std::visit([this](const auto& step) { add_step(step); }, plan.steps[step_]);
    }
    for (const semantic::Output& output : plan.outputs)
      graph_.outputs.push_back(needed(node_of(*output.value)));
    return std::move(graph_);
  }

 private:
  // Sources and steps.

  void add_source(const semantic::RecordSource& source) {
    PathNode* record = program_.paths.add_root();
    program_.record = record;
    frame_scopes_.push_back(0);
    bind(source.record, slot(0, record));
  }

  void add_source(const auto& rows) {
    frame_scopes_.push_back(0);
    for (uint32_t i = 0; i < rows.columns.size(); ++i) {
      bind(rows.columns[i], nodes_.add({.what = Node::RowColumn{i}, .type = rows.columns[i].type}));
    }
  }

  void add_step(const semantic::Filter& filter) {
    graph_.stages.push_back({step_, Stage::Filter{needed(node_of(*filter.condition))}});
  }

  void add_step(const semantic::Project& project) {
    for (const semantic::Project::Definition& definition : project.definitions) {
      columns_[definition.column.id] = [this, &definition, scope = scope_] {
        return in_scope(scope, *definition.value);
      };
    }
  }

  // The probe is made even if no column is read, so that traced and plain code lay entries out alike.
  void add_step(const semantic::Lookup& step) {
    const auto lookup = static_cast<uint32_t>(program_.lookups.size());
    runtime::LookupShape shape{.table = step.table, .span = step.span};
    Node probe{.what = Node::Probe{lookup}, .type = SqlType::of(TypeKind::Boolean), .span = step.span};
    for (const semantic::Lookup::Key& key : step.keys) {
      shape.keys.push_back({key.column, {step.columns[key.column].name, step.columns[key.column].type}});
      probe.operands.push_back(node_of(*key.value));
    }
    if (const Node* key = probe.operands[0]; step.keys.size() == 1 && key->origin != nullptr) {
      shape.key_member = key->origin->path->key;
    }
    program_.lookups.push_back(std::move(shape));
    Node* entry = nodes_.add(std::move(probe));
    for (size_t i = 0; i < step.columns.size(); ++i) {
      columns_[step.columns[i].id] = [this, &step, lookup, entry, i] {
        return entry_column(lookup, entry, i, step.columns[i].type);
      };
    }
    if (!trace_) return;
    for (Node* key : entry->operands) needed(key);
    graph_.stages.push_back({step_, Stage::Lookup{needed(entry)}});
  }

  Node* entry_column(uint32_t lookup, Node* entry, size_t column, const SqlType& type) {
    std::vector<size_t>& read = program_.lookups[lookup].read_columns;
    const auto position = static_cast<uint32_t>(std::ranges::find(read, column) - read.begin());
    if (position == read.size()) read.push_back(column);
    return nodes_.share({Node::EntryColumn{lookup, position}, {entry}, type}, position);
  }

  void add_step(const semantic::Generate& step) {
    std::vector<Node*> sequences = sequences_of(step);
    for (Node* sequence : sequences) needed(sequence);
    const Loop loop = open_loop(sequences, step.preserve_on_empty);
    if (graph_.stages.size() > kMaxDepth) refuse_depth(step.span);
    graph_.stages.push_back({step_, loop});
    scope_ = loop.scope;

    for (size_t i = 0; i < step.values.size(); ++i) bind(step.values[i], element(loop.cursors[i]));
    if (trace_) needed(element(loop.cursors[0]));
    bind_position(step.index, loop, &PathNode::index_slot);
    bind_position(step.ordinal, loop, &PathNode::ordinal_slot);
    bind_position(step.key, loop, &PathNode::key_slot);
    bind_position(step.path, loop, &PathNode::path_slot);
    bind_position(step.container, loop, &PathNode::container_slot);
  }

  // Table functions.

  std::vector<Node*> sequences_of(const semantic::Generate& step) {
    std::vector<Node*> arguments = nodes_of(step.arguments);
    if (step.function == semantic::TableFunction::Unnest) {
      for (Node*& array : arguments) array = sequence({}, {array}, step.span);
      return arguments;
    }
    Expansion expansion{.kind = Expansion::Kind::Flatten,
                        .recursive = step.recursive,
                        .arrays = step.mode != semantic::FlattenMode::Object,
                        .objects = step.mode != semantic::FlattenMode::Array,
                        .outer = step.preserve_on_empty};
    if (step.function == semantic::TableFunction::ExplodeArray) {
      expansion.kind = Expansion::Kind::ExplodeArray;
      for (const semantic::ExprPtr& key : std::span(step.arguments).subspan(1)) {
        expansion.keys.emplace_back(std::get<semantic::Literal>(key->node).value.as<runtime::Text>());
      }
      arguments.resize(1);
    }
    return {sequence(std::move(expansion), std::move(arguments), step.span)};
  }

  Node* sequence(Expansion expansion, std::vector<Node*> operands, const base::SourceSpan& span) {
    const bool explodes = expansion.kind == Expansion::Kind::ExplodeArray;
    const bool can_capture =
        operands.size() == 1 && expansion.keys.empty() && expansion.recursive == explodes;
    const Node::Slot* input = can_capture ? captured(operands[0]) : nullptr;
    PathNode* items = input != nullptr ? program_.paths.each(*input->path) : nullptr;
    if (items != nullptr && explodes) {
      // The product is made from the object's members and from the elements of those.
      if (items->key_slot == 0) items->key_slot = items->frame_width++;
      if (program_.paths.each(*items) == nullptr) items = nullptr;
    }
    PathNode* element = items != nullptr && !explodes ? items : program_.paths.add_root();
    expansion.captured = items;
    expansion.element = element;
    program_.expansions.push_back(std::move(expansion));
    const auto number = static_cast<uint32_t>(program_.expansions.size() - 1);
    return nodes_.add({Node::Sequence{number, element, input}, std::move(operands), variant_, span});
  }

  Loop open_loop(std::span<Node* const> sequences, bool preserve_on_empty) {
    Loop loop{.scope = static_cast<ScopeId>(graph_.memoised.size()), .preserve_on_empty = preserve_on_empty};
    graph_.memoised.emplace_back();
    for (const Node* sequence : sequences) {
      loop.cursors.push_back({sequence, graph_.frame_count++});
      frame_scopes_.push_back(loop.scope);
    }
    return loop;
  }

  Node* element(const Loop::Cursor& cursor) {
    return slot(cursor.frame, cursor.sequence->as<Node::Sequence>()->element);
  }

  // A position gets a slot only once it is read. Of zipped arrays, any that has not run out knows it.
  void bind_position(const std::optional<semantic::Column>& column, const Loop& loop,
                     uint32_t PathNode::* member) {
    if (!column) return;
    columns_[column->id] = [this, loop, member, type = column->type] {
      std::vector<Node*> positions;
      for (const Loop::Cursor& cursor : loop.cursors) {
        PathNode& root = *cursor.sequence->as<Node::Sequence>()->element;
        if (root.*member == 0) root.*member = root.frame_width++;
        positions.push_back(slot({cursor.frame, root.*member}, type));
      }
      return positions.size() == 1 ? positions[0] : form(semantic::Form::Coalesce, positions, type);
    };
  }

  // Expressions.

  void bind(const semantic::Column& column, Node* node) {
    columns_[column.id] = [node] { return node; };
  }

  Node* needed(Node* node) {
    nodes_.use(node, scope_);
    return node;
  }

  Node* in_scope(ScopeId scope, const semantic::Expr& expr) {
    const ScopeId outer = std::exchange(scope_, scope);
    Node* node = node_of(expr);
    scope_ = outer;
    return node;
  }

  Node* node_of(const semantic::Expr& expr) {
    if (const auto found = visited_.find(&expr); found != visited_.end()) return found->second;
    if (++depth_ > kMaxDepth) refuse_depth(expr.span);
    Node* node = std::visit([&](const auto& what) { return convert(what, expr); }, expr.node);
    --depth_;
    return visited_[&expr] = node;
  }

  std::vector<Node*> nodes_of(std::span<const semantic::ExprPtr> exprs) {
    std::vector<Node*> nodes;
    for (const semantic::ExprPtr& expr : exprs) nodes.push_back(node_of(*expr));
    return nodes;
  }

  Node* convert(const semantic::Literal& literal, const semantic::Expr& expr) {
    return nodes_.constant(literal.value, expr.type);
  }

  Node* convert(const semantic::ColumnRef& reference, const semantic::Expr& /*expr*/) {
    return columns_.at(reference.column)();
  }

  Node* convert(const semantic::MemberAccess& access, const semantic::Expr& expr) {
    Node* object = node_of(*expr.operands[0]);
    if (const Node::Slot* parent = captured(object)) {
      if (PathNode* path = program_.paths.member(*parent->path, access.key, access.ignore_case)) {
        return slot(parent->frame, path);
      }
    }
    const SqlType text = SqlType::varchar();
    Node* key = nodes_.constant(runtime::Value::of(text, runtime::Text(access.key)), text);
    return call(runtime::member_builtin(access.ignore_case), {object, key}, expr);
  }

  Node* convert(const semantic::ElementAccess& access, const semantic::Expr& expr) {
    Node* array = node_of(*expr.operands[0]);
    if (const Node::Slot* parent = captured(array)) {
      if (PathNode* path = program_.paths.element(*parent->path, access.index))
        return slot(parent->frame, path);
    }
    const SqlType integer = SqlType::number(base::kMaxPrecision);
    Node* index = nodes_.constant(runtime::Value::of(integer, runtime::Int128{access.index}), integer);
    return call(runtime::element_builtin(), {array, index}, expr);
  }

  Node* convert(const semantic::BuiltinCall& builtin, const semantic::Expr& expr) {
    return call(*builtin.builtin, nodes_of(expr.operands), expr);
  }

  Node* convert(semantic::Comparison comparison, const semantic::Expr& expr) {
    return nodes_.share({comparison, nodes_of(expr.operands), expr.type, expr.span},
                        std::to_underlying(comparison));
  }

  Node* convert(semantic::Form kind, const semantic::Expr& expr) {
    Node* membership = kind == semantic::Form::Or ? as_membership(expr) : nullptr;
    return membership != nullptr ? membership : form(kind, nodes_of(expr.operands), expr.type);
  }

  // A long IN list arrives as x = a OR x = b OR …, and is better as one probe of a hash set.
  Node* as_membership(const semantic::Expr& alternatives) {
    constexpr size_t kFewestHashed = 12;
    if (alternatives.operands.size() < kFewestHashed) return nullptr;
    std::vector<Node*> arguments;
    Node* null = nullptr;
    for (const semantic::ExprPtr& test : alternatives.operands) {
      const auto* comparison = std::get_if<semantic::Comparison>(&test->node);
      if (comparison == nullptr || *comparison != semantic::Comparison::Equal) return nullptr;
      Node* sought = node_of(*test->operands[0]);
      Node* candidate = node_of(*test->operands[1]);
      if (arguments.empty()) arguments.push_back(sought);
      if (sought != arguments[0] || !is_hashable_constant(*candidate, sought->type)) return nullptr;
      if (program_.values[candidate->as<Node::Constant>()->value].is_null) {
        null = nodes_.constant({}, alternatives.type);
      } else {
        arguments.push_back(candidate);
      }
    }
    Node* found = call(runtime::membership_builtin(), std::move(arguments), alternatives);
    return null != nullptr ? form(semantic::Form::Or, {found, null}, alternatives.type) : found;
  }

  static bool is_hashable_constant(const Node& node, const SqlType& like) {
    const TypeKind kind = node.type.kind;
    return node.as<Node::Constant>() != nullptr && node.type.scale == like.scale &&
           (kind == TypeKind::Varchar || kind == TypeKind::Number || kind == TypeKind::Date);
  }

  Node* convert(const semantic::Lambda& lambda, const semantic::Expr& expr) {
    Node* array = node_of(*expr.operands[0]);
    Node* elements = sequence({}, {array}, expr.span);
    const Loop loop = open_loop({&elements, 1}, false);
    columns_[lambda.parameter] = [node = element(loop.cursors[0])] { return node; };
    Node* body = in_scope(loop.scope, *expr.operands[1]);
    return nodes_.add({Node::Lambda{lambda.kind, loop}, {array, elements, body}, expr.type, expr.span});
  }

  Node* form(semantic::Form kind, std::vector<Node*> operands, const SqlType& type) {
    return nodes_.share({kind, std::move(operands), type}, std::to_underlying(kind));
  }

  Node* call(const runtime::Builtin& builtin, std::vector<Node*> arguments, const semantic::Expr& expr) {
    Node node{semantic::BuiltinCall{&builtin}, std::move(arguments), expr.type, expr.span};
    if (!builtin.is_volatile) return nodes_.share(std::move(node), reinterpret_cast<uintptr_t>(&builtin));
    node.scopes = {scope_};  // A new value for each row of the query that names it.
    return nodes_.add(std::move(node));
  }

  Node* slot(Node::Slot place, const SqlType& type) {
    return nodes_.share({.what = place, .type = type, .scopes = {frame_scopes_[place.frame]}},
                        uint64_t{place.frame} << 32 | place.slot);
  }

  Node* slot(FrameId frame, PathNode* path) { return slot({frame, path->slot, path}, variant_); }

  // The path whose value the node is, if it is one.
  static const Node::Slot* captured(const Node* node) {
    while (node->as<semantic::Form>() != nullptr && *node->as<semantic::Form>() == semantic::Form::Retype) {
      node = node->operands[0];
    }
    const auto* place = node->as<Node::Slot>();
    return place != nullptr && place->path != nullptr ? place : nullptr;
  }

  const bool trace_;
  const SqlType variant_ = SqlType::of(TypeKind::Variant);
  runtime::Program& program_;
  Graph graph_;
  NodeTable nodes_{graph_, program_};

  std::unordered_map<semantic::ColumnId, std::function<Node*()>> columns_;
  std::unordered_map<const semantic::Expr*, Node*> visited_;
  std::vector<ScopeId> frame_scopes_;
  size_t step_ = 0;
  ScopeId scope_ = 0;
  uint32_t depth_ = 0;
};

}  // namespace

Graph analyse(const semantic::Plan& plan, bool trace, runtime::Program& program) {
  return Analyser(trace, program).analyse(plan);
}

}  // namespace penstock::codegen
