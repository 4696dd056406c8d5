#include "codegen/generate/reader.h"

#include "runtime/inlined/primitives.h"
#include "runtime/json/reader.h"
#include "runtime/pipe/services.h"

namespace penstock::codegen {
namespace {

using namespace runtime;
using Tag = Variant::Tag;

class ReaderGenerator {
 public:
  explicit ReaderGenerator(Function& function)
      : f_(function), e_(function.e), at_(variable<const char*>(e_, function.input)) {}

  Val<const char*> read_record() {
    const PathNode& record = *f_.program.record;
    const Val<Variant*> frame = f_.field(&Context::record_frame).load();
    f_.frames[0].store(frame);
    call<jit_clear_frame>(e_, frame, record.frame_width);
    empty_frame_buffers(record);
    read(record, frame, f_.field(&Context::root_lead).load());
    return at_.load();
  }

 private:
  Val<JsonReader*> reader() const { return f_.field(&Context::reader).load(); }
  Val<bool> next_is(char c) const { return (*at_.load()).load() == c; }
  void advance(Operand<uint64_t> bytes) { at_.store(at_.load() + bytes); }
  void skip_space() { at_.store(call<jit_skip_space>(e_, reader(), at_.load())); }

  Val<FrameBuffer*> buffer_of(const PathNode& element) const {
    return f_.field(&Context::frame_buffers).load() + element.number;
  }

  void empty_frame_buffers(const PathNode& node) {
    for (const PathNode* member : node.members) empty_frame_buffers(*member);
    for (const PathNode* element : node.elements) empty_frame_buffers(*element);
    if (node.each == nullptr) return;
    buffer_of(*node.each).field(&FrameBuffer::size).store(0);
    empty_frame_buffers(*node.each);
  }

  void store_variant(Val<Variant*> place, Tag tag, Val<uint64_t> word, Val<uint64_t> size) {
    SqlValue{word, variant_high(tag, size), constant<bool>(e_, false)}.store(place);
  }

  // `owner` is the lead of the nearest member, which keeps the predictions for what is not walked here.
  void read(const PathNode& node, Val<Variant*> frame, Val<Lead*> owner) {
    const Val<Variant*> out = frame + node.slot;
    if (node.is_leaf()) return read_whole(out, owner, node.depth);
    skip_space();
    const Val<uint64_t> begin = at_.load().as<uint64_t>();
    block(e_, "read", [&](Label done) {
      const auto walk_if = [&](char opener, Tag tag, auto walk) {
        when(next_is(opener), [&] {
          (this->*walk)(node, frame, owner);
          store_variant(out, tag, begin, at_.load().as<uint64_t>() - begin);
          e_.jump(done);
        });
      };
      if (!node.members.empty()) walk_if('{', Tag::JsonObject, &ReaderGenerator::walk_object);
      if (node.captures_members()) {
        walk_if('{', Tag::JsonObject, &ReaderGenerator::walk_every_member);
      } else if (node.each != nullptr) {
        walk_if('[', Tag::JsonArray, &ReaderGenerator::walk_every_element);
      }
      if (!node.elements.empty()) walk_if('[', Tag::JsonArray, &ReaderGenerator::walk_some_elements);
      read_natively(at_.load(), out, owner, node.depth);
    });
  }

  void read_whole(Val<Variant*> out, Val<Lead*> owner, uint32_t depth) {
    const Val<const char*> begin = at_.load();
    at_.store(call<jit_scan_scalar>(e_, begin, out));
    when(at_.load() == nullptr, [&] { read_natively(begin, out, owner, depth); });
  }

  void read_natively(Val<const char*> begin, Val<Variant*> out, Val<Lead*> owner, uint32_t depth) {
    at_.store(call<jit_read_value>(e_, reader(), begin, owner, depth, out));
    f_.fail_unless(at_.load() != nullptr, Context::kInvalidRecord);
  }

  // Members that are read whole, or skipped, all share one piece of code: their lead names their slot.
  void walk_object(const PathNode& object, Val<Variant*> frame, Val<Lead*> /*owner*/) {
    const auto prediction = variable<Lead**>(e_, opener_of(object));
    loop(e_, "member", [&](Label done) {
      const Val<Lead*> lead = pass_lead(object, prediction.load(), done);
      const Val<int32_t> field = lead.field(&Lead::field).load();
      prediction.store(lead.field(&Lead::next).address);
      block(e_, "next_member", [&](Label next) {
        when(field < 0, [&] { walk_inner_member(object, field, frame, lead, next, done); });
        const Val<const char*> begin = at_.load();
        read_whole(frame + field.as<uint64_t>(), lead, object.depth + 1);
        if (e_.is_inlining()) at_.store(call<jit_settle>(e_, reader(), lead, begin, at_.load()));
      });
    });
  }

  // The keys are left in their leads until the rows are needed: see runtime::expand_captured().
  void walk_every_member(const PathNode& object, Val<Variant*> frame, Val<Lead*> /*owner*/) {
    const PathNode& member = *object.each;
    const Val<uint64_t> first_slot = buffer_of(member).field(&FrameBuffer::size).load();
    const auto count = variable<uint64_t>(e_, 0);
    const auto prediction = variable<Lead**>(e_, opener_of(object));
    loop(e_, "member", [&](Label done) {
      const Val<uint64_t> begin = at_.load().as<uint64_t>();
      const Val<Lead*> lead = pass_lead(object, prediction.load(), done);
      jump_if(lead.field(&Lead::field).load() == Lead::kEnd, done);
      prediction.store(lead.field(&Lead::next).address);
      const Val<Variant*> member_frame = push_frame(member);
      store_variant(member_frame + member.key_slot, Tag::String, begin, at_.load().as<uint64_t>() - begin);
      read(member, member_frame, lead);
      count.store(count.load() + 1);
    });
    store_variant(frame + object.frames_slot, Tag::Array, first_slot, count.load());
  }

  Val<Lead**> opener_of(const PathNode& object) const {
    return f_.field(&Context::openers).load() + object.number;
  }

  // Tries the prediction, then a guess, and then the reader's full search.
  Val<Lead*> pass_lead(const PathNode& object, Val<Lead**> prediction, Label end_of_object) {
    const auto lead = variable<Lead*>(e_, (*prediction).load());
    const auto length = variable<uint32_t>(e_, lead.load().field(&Lead::length).load());
    rarely(!call<jit_lead_matches>(e_, lead.load(), at_.load()), [&] {
      when(next_is('}'), [&] {
        advance(1);
        e_.jump(end_of_object);
      });
      const Val<uint32_t> first = constant<uint32_t>(e_, place_of(object.number, false));
      const Val<uint32_t> place =
          select(prediction == opener_of(object), first, place_of(object.number, true));
      length.store(call<jit_guess_length>(e_, at_.load()));
      lead.store(call<jit_guess_lead>(e_, reader(), at_.load(), length.load(), place, prediction));
      rarely(lead.load() == nullptr, [&] {
        lead.store(call<jit_find_lead>(e_, reader(), at_.load(), place, prediction));
        f_.fail_unless(lead.load() != nullptr, Context::kInvalidRecord);
        length.store(lead.load().field(&Lead::length).load());
      });
    });
    advance(length.load().as<uint64_t>());
    return lead.load();
  }

  // The members that are looked into. Any other negative field is the end of the object.
  void walk_inner_member(const PathNode& object, Val<int32_t> field, Val<Variant*> frame, Val<Lead*> lead,
                         Label next, Label end) {
    Switch choice = e_.begin_switch(field.ir, end);
    for (const PathNode* member : object.members) {
      if (member->is_leaf()) continue;
      begin_case(choice, member->field());
      // Of duplicate keys the last wins, and so nothing inside an earlier one may remain.
      rarely(!SqlValue::of_variant(frame + member->slot).is_null,
             [&] { call<jit_forget_member>(e_, f_.context, member->number, frame); });
      read(*member, frame, lead);
      e_.jump(next);
    }
  }

  void begin_case(Switch choice, int32_t value) {
    Label label = e_.label("case");
    e_.add_case(choice, value, label);
    e_.place(label);
  }

  // Runs `read_element(index)` at each element, and returns their count.
  Val<uint64_t> walk_array(auto read_element) {
    const auto count = variable<uint64_t>(e_, 0);
    advance(1);
    skip_space();
    when(!next_is(']'), [&] {
      loop(e_, "element", [&](Label done) {
        read_element(count.load());
        count.store(count.load() + 1);
        skip_space();
        jump_if(next_is(']'), done);
        rarely(!next_is(','), [&] {
          call<jit_expected_comma>(e_, reader(), at_.load());
          f_.fail(Context::kInvalidRecord);
        });
        advance(1);
        skip_space();
      });
    });
    advance(1);
    return count.load();
  }

  void walk_every_element(const PathNode& array, Val<Variant*> frame, Val<Lead*> owner) {
    const PathNode& element = *array.each;
    const Val<uint64_t> first_slot = buffer_of(element).field(&FrameBuffer::size).load();
    const Val<uint64_t> count = walk_array([&](Val<uint64_t> index) {
      const Val<Variant*> element_frame = push_frame(element);
      const auto store_position = [&](uint32_t slot, Val<uint64_t> position) {
        if (slot != 0) store_variant(element_frame + slot, Tag::Decimal, position, constant<uint64_t>(e_, 0));
      };
      store_position(element.index_slot, index);
      store_position(element.ordinal_slot, index + 1);
      read(element, element_frame, owner);
    });
    store_variant(frame + array.frames_slot, Tag::Array, first_slot, count);
  }

  Val<Variant*> push_frame(const PathNode& element) {
    const Val<FrameBuffer*> buffer = buffer_of(element);
    const Val<uint64_t> start = buffer.field(&FrameBuffer::size).load();
    const Val<uint64_t> end = start + element.frame_width;
    rarely(buffer.field(&FrameBuffer::capacity).load() < end,
           [&] { f_.fail_unless(call<jit_grow_frames>(e_, f_.context, element.number)); });
    buffer.field(&FrameBuffer::size).store(end);
    const Val<Variant*> frame = buffer.field(&FrameBuffer::slots).load() + start;
    // Slot 0 is always written.
    if (element.frame_width > 1) call<jit_clear_frame>(e_, frame + 1, element.frame_width - 1);
    return frame;
  }

  void walk_some_elements(const PathNode& array, Val<Variant*> frame, Val<Lead*> owner) {
    walk_array([&](Val<uint64_t> index) {
      block(e_, "next_element", [&](Label next) {
        Label skip = e_.label("skip");
        Switch choice = e_.begin_switch(index.as<int32_t>().ir, skip);
        for (const PathNode* element : array.elements) {
          if (element->index > INT32_MAX) continue;  // No record is that long.
          begin_case(choice, static_cast<int32_t>(element->index));
          read(*element, frame, owner);
          e_.jump(next);
        }
        e_.place(skip);
        read_whole(frame + Lead::kSkip, owner, array.depth + 1);
      });
    });
  }

  Function& f_;
  Emitter& e_;
  Ref<const char*> at_;
};

}  // namespace

Val<const char*> read_record(Function& function) { return ReaderGenerator(function).read_record(); }

}  // namespace penstock::codegen
