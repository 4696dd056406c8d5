#include "codegen/generate/calls.h"

#include "runtime/builtins/internal.h"
#include "runtime/inlined/primitives.h"
#include "runtime/pipe/services.h"

namespace penstock::codegen {
namespace {

using namespace runtime;
using semantic::Comparison;

// `values` are the result and then the arguments, none of them NULL.
void try_short_path(const Builtin& builtin, Val<Value*> values, const Node& node, const SqlVariable& result,
                    Label done) {
  Emitter& e = *values.emitter;
  const std::array parameters = {(values + 1).ir, values.ir};
  const std::string name = "penstock_short_" + std::string(builtin.short_path);
  block(e, "declined", [&](Label declined) {
    jump_unless({&e, e.call(name, nullptr, IrType::Bool, parameters)}, declined, Odds::Rare);
    result.store(SqlValue::load(values, node.type));
    e.jump(done);
  });
}

// With no Values to fill, the processor can work on the next row while the function is still running.
void try_on_float_bits(const Builtin& builtin, std::span<const SqlValue> arguments, const SqlVariable& result,
                       Label done) {
  constexpr uint64_t kExponent = 0x7ff0000000000000;
  Emitter& e = *arguments.front().low.emitter;
  const std::array bits = {arguments.front().low.ir, arguments.back().low.ir};
  const Val<uint64_t> answer{&e, e.call("float_" + std::string(builtin.name),
                                        reinterpret_cast<void*>(builtin.on_float_bits), IrType::Int64, bits)};
  result.store({answer, constant<uint64_t>(e, 0), constant<bool>(e, false)});
  jump_if((answer & kExponent) != kExponent, done);
}

// On the stack, and with constant types, the Values leave nothing behind once the short path is inlined.
Val<Value*> values_on_stack(Emitter& e, const Node& node, std::span<const SqlValue> arguments) {
  const Val<Value*> values = stack_array<Value>(e, 1 + arguments.size());
  const auto put = [&](size_t position, SqlValue value, const base::ScalarType& type) {
    value.is_null = constant<bool>(e, false);
    value.store(values + position);
    (values + position).at<uint64_t>(offsetof(Value, type)).store(std::bit_cast<uint64_t>(type));
  };
  put(0, SqlValue::null_value(e), node.type);
  for (size_t i = 0; i < arguments.size(); ++i) put(1 + i, arguments[i], node.operands[i]->type);
  return values;
}

struct Sides {
  template <auto primitive>
  Val<bool> test() const {
    return call<primitive>(e, left.low, left.high, right.low, right.high);
  }

  Emitter& e;
  const SqlValue& left;
  const SqlValue& right;
};

Val<bool> are_equal(base::TypeKind kind, const Sides& sides) {
  if (kind == base::TypeKind::Varchar || kind == base::TypeKind::Binary) return sides.test<jit_equal_bytes>();
  if (kind == base::TypeKind::Float) return sides.test<jit_equal_floats>();
  return base::is_timestamp(kind) ? sides.test<jit_equal_timestamps>() : sides.test<jit_equal_bits>();
}

Val<bool> is_less(base::TypeKind kind, const Sides& sides) {
  if (kind == base::TypeKind::Varchar || kind == base::TypeKind::Binary) return sides.test<jit_less_bytes>();
  if (kind == base::TypeKind::Float) return sides.test<jit_less_floats>();
  if (kind == base::TypeKind::Number) return sides.test<jit_less_numbers>();
  return base::is_timestamp(kind) ? sides.test<jit_less_timestamps>() : sides.test<jit_less_words>();
}

Val<bool> holds(Comparison comparison, base::TypeKind kind, const SqlValue& left, const SqlValue& right) {
  Emitter& e = *left.low.emitter;
  // clang-format off
  switch (comparison) {
    case Comparison::Equal: return are_equal(kind, {e, left, right});
    case Comparison::NotEqual: return !are_equal(kind, {e, left, right});
    case Comparison::Less: return is_less(kind, {e, left, right});
    case Comparison::LessOrEqual: return !is_less(kind, {e, right, left});
    case Comparison::Greater: return is_less(kind, {e, right, left});
    case Comparison::GreaterOrEqual: return !is_less(kind, {e, left, right});
  }
  // clang-format on
  std::unreachable();
}

// `order` is negative, zero or positive as the left side is below, at or above the right.
Val<bool> holds(Comparison comparison, Val<uint64_t> order) {
  const SqlValue zero = SqlValue::null_value(*order.emitter);
  return holds(comparison, base::TypeKind::Number, {order, sign_word(order)}, zero);
}

Val<uint64_t> order_of_numbers(Emitter& e, const SqlValue& left, const SqlValue& right,
                               int scale_difference) {
  if (scale_difference > 0)
    return constant<uint64_t>(e, 0) - order_of_numbers(e, right, left, -scale_difference);
  return call<jit_compare_scaled>(e, left.low, left.high, -scale_difference, right.low, right.high)
      .as<uint64_t>();
}

}  // namespace

SqlValue call_builtin(Function& f, const Builtin& builtin, const Node& node,
                      std::span<const SqlValue> arguments) {
  const SqlVariable result(f.e, SqlValue::null_value(f.e));
  block(f.e, "called", [&](Label done) {
    std::vector<SqlValue> passed(arguments.begin(), arguments.end());
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (builtin.parameter(i).takes_null) continue;
      jump_if(arguments[i].is_null, done);
      passed[i].is_null = constant<bool>(f.e, false);
    }
    if (builtin.on_float_bits != nullptr && f.e.is_optimising())
      try_on_float_bits(builtin, passed, result, done);
    Val<bool> has_short_path = constant<bool>(f.e, f.e.is_optimising() && !builtin.short_path.empty());
    for (const SqlValue& argument : passed) has_short_path = has_short_path & !argument.is_null;
    const bool is_inlined = f.e.is_inlining();
    when(has_short_path & is_inlined,
         [&] { try_short_path(builtin, values_on_stack(f.e, node, passed), node, result, done); });

    const uint32_t site = f.add_site(node, node.operands, passed);
    f.program.sites[site].entry = builtin.entry;
    const Val<Value*> values = f.value_at(f.program.sites[site].first_value);
    when(has_short_path & !is_inlined, [&] { try_short_path(builtin, values, node, result, done); });
    f.fail_unless(call<jit_call_builtin>(f.e, f.context, site), node, site);
    result.store(SqlValue::load(values, node.type));
  });
  return result.load(node.type);
}

SqlValue compare(Function& f, Comparison comparison, const Node& node, std::span<const SqlValue> operands) {
  const SqlValue& left = operands[0];
  const SqlValue& right = operands[1];
  const base::SqlType& type = node.operands[0]->type;
  if (base::is_held_as_variant(type.kind)) {
    Node ordering = node;
    ordering.type = base::SqlType::number(1);
    const SqlValue order = call_builtin(f, variant_order_builtin(), ordering, operands);
    return SqlValue::boolean(holds(comparison, order.low), order.is_null);
  }
  const Val<bool> is_null = left.is_null | right.is_null;
  const int scale_difference =
      type.kind == base::TypeKind::Number ? type.scale - node.operands[1]->type.scale : 0;
  const auto truth = variable<bool>(f.e, false);
  when(!is_null, [&] {
    truth.store(scale_difference == 0
                    ? holds(comparison, type.kind, left, right)
                    : holds(comparison, order_of_numbers(f.e, left, right, scale_difference)));
  });
  return SqlValue::boolean(truth.load(), is_null);
}

}  // namespace penstock::codegen
