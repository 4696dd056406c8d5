// Sequences of frames, and the loops over them that table functions and lambdas share.
#include "codegen/generate/evaluator.h"
#include "runtime/pipe/services.h"

namespace penstock::codegen {

using namespace runtime;
using Tag = Variant::Tag;

namespace {

// The reader captures neither PATH nor THIS.
bool can_use_captured(const Expansion& expansion) {
  const PathNode& element = *expansion.element;
  if (expansion.captured == nullptr || element.path_slot != 0 || element.container_slot != 0) return false;
  const bool of_members = expansion.captured->parent->captures_members();
  if (expansion.kind == Expansion::Kind::Flatten) return of_members ? expansion.objects : expansion.arrays;
  return of_members == (expansion.kind == Expansion::Kind::ExplodeArray);
}

}  // namespace

// As a value, a sequence is the address of its frames and their count.
SqlValue Evaluator::compute(const Node::Sequence& sequence, const Node& node) {
  const std::vector<SqlValue> arguments = evaluate_all(node.operands);
  const SqlValue& input = arguments[0];
  const Expansion& expansion = f_.program.expansions[sequence.expansion];
  const SqlVariable result(e_);
  const auto answer = [&](Val<const Variant*> frames, Val<uint64_t> count) {
    result.store({frames.as<uint64_t>(), count, constant<bool>(e_, false)});
  };

  const auto answer_natively = [&](Val<bool> succeeded) {
    f_.fail_unless(succeeded, node, f_.add_site(node));
    answer(f_.field(&Context::expanded_frames).load(), f_.field(&Context::expanded_count).load());
  };

  block(e_, "expanded", [&](Label expanded) {
    if (can_use_captured(expansion)) {
      const Node::Slot& parent = *sequence.captured_in;
      const SqlValue captured =
          SqlValue::of_variant(f_.frames[parent.frame].load() + parent.path->frames_slot);
      const Val<FrameBuffer*> buffer = f_.field(&Context::frame_buffers).load() + expansion.captured->number;
      const Val<const Variant*> frames = buffer.field(&FrameBuffer::slots).load() + captured.low;
      const Val<uint64_t> count = captured.high & UINT32_MAX;
      answer(frames, count);
      if (parent.path->captures_members()) {
        when(!captured.is_null, [&] {
          answer_natively(call<jit_expand_captured>(e_, f_.context, sequence.expansion, input.low, input.high,
                                                    frames, count));
        });
      }
      jump_if(!captured.is_null | input.is_null, expanded);
    }
    const SqlValue path = arguments.size() > 1 ? arguments[1] : SqlValue::null_value(e_);
    answer_natively(call<jit_expand>(e_, f_.context, sequence.expansion, input.low, input.variant_high(),
                                     path.low.as<const char*>(), select(!path.is_null, path.high, 0)));
  });
  return result.load(node.type);
}

void Evaluator::for_each_row(const Loop& rows, const std::function<void()>& body) {
  std::vector<SqlValue> sequences;
  Val<uint64_t> count = constant<uint64_t>(e_, rows.preserve_on_empty ? 1 : 0);
  for (const Loop::Cursor& cursor : rows.cursors) {
    sequences.push_back(evaluate(*cursor.sequence));
    count = select(sequences.back().high < count, count, sequences.back().high);
  }
  const bool can_run_out = rows.preserve_on_empty || sequences.size() > 1;
  const ScopeId outer_scope = std::exchange(scope_, rows.scope);

  const auto next_index = variable<uint64_t>(e_, 0);
  loop(e_, "row", [&](Label done) {
    const Val<uint64_t> index = next_index.load();
    jump_unless(index < count, done);
    next_index.store(index + 1);

    const Ref<int64_t> fuel = f_.field(&Context::fuel);
    fuel.store(fuel.load() - 1);
    rarely(fuel.load() < 0, [&] { f_.fail_unless(call<jit_refuel>(e_, f_.context)); });

    for (size_t i = 0; i < sequences.size(); ++i) {
      const uint32_t width = rows.cursors[i].sequence->as<Node::Sequence>()->element->frame_width;
      Val<const Variant*> frame = sequences[i].low.as<const Variant*>() + index * width;
      if (can_run_out)
        frame = select(index < sequences[i].high, frame, f_.field(&Context::null_frame).load());
      f_.frames[rows.cursors[i].frame].store(frame);
    }
    begin_row(rows.scope);
    body();
  });
  scope_ = outer_scope;
}

SqlValue Evaluator::compute(const Node::Lambda& lambda, const Node& node) {
  const SqlValue array = evaluate(*node.operands[0]);
  const SqlVariable result(e_, SqlValue::null_value(e_));
  when(!array.is_null & (array.has_tag(Tag::JsonArray) | array.has_tag(Tag::Array)), [&] {
    const Val<Variant*> elements =
        call<jit_allocate_elements>(e_, f_.context, evaluate(*node.operands[1]).high);
    f_.fail_unless(elements != nullptr, node, f_.add_site(node));
    const auto count = variable<uint64_t>(e_, 0);
    const auto append = [&](const SqlValue& element) {
      element.store(elements + count.load());
      count.store(count.load() + 1);
    };
    for_each_row(lambda.loop, [&] {
      const SqlValue answer = evaluate(*node.operands[2]);
      if (lambda.kind == semantic::Lambda::Kind::Transform) return append(answer);
      when(answer.is(true),
           [&] { append(SqlValue::of_variant(f_.frames[lambda.loop.cursors[0].frame].load())); });
    });
    result.store(
        {elements.as<uint64_t>(), variant_high(Tag::Array, count.load()), constant<bool>(e_, false)});
  });
  return result.load(node.type);
}

}  // namespace penstock::codegen
