// The groups of semi-structured functions, and how they read their arguments.
#pragma once

#include "runtime/builtins/omittable.h"
#include "runtime/builtins/refusals.h"
#include "runtime/json/containers.h"

namespace penstock::runtime {

void register_json_functions(Registry& registry);
void register_kind_functions(Registry& registry);
void register_array_functions(Registry& registry);
void register_array_comparisons(Registry& registry);
void register_object_functions(Registry& registry);

inline constexpr OverloadOptions kGivesArray{.result_type = returns<base::TypeKind::Array>};
inline constexpr OverloadOptions kGivesObject{.result_type = returns<base::TypeKind::Object>};

using Elements = std::span<const Variant>;

// JSON null gives NULL, as its cast to ARRAY does. Anything else that is no array is a fault.
inline Result<Elements> array_argument(Call& call, Variant value) {
  if (value.is_array()) return elements_once(call.workspace(), value);
  if (value.tag == Variant::Tag::JsonNull) return Null{};
  return refuse_argument(call, "the argument", "an array", value);
}

// Makes a function of the elements of an array into one that takes the array.
template <auto function>
struct OfElements;

template <class R, class... Others, Result<R> (*function)(Call&, Elements, Others...)>
struct OfElements<function> {
  static Result<R> invoke(Call& call, Variant array, Others... others) {
    const Result<Elements> elements = array_argument(call, array);
    return elements.has_value() ? function(call, *elements, others...) : elements.template pass_on<R>();
  }
};

template <auto function>
inline constexpr auto of_elements = OfElements<function>::invoke;

template <auto function>
auto of_two_arrays(Call& call, Variant left, Variant right) -> decltype(function(call, {}, {})) {
  const Result<Elements> first = array_argument(call, left);
  if (first.failed()) return Failed{};
  const Result<Elements> second = array_argument(call, right);
  if (second.failed()) return Failed{};
  if (first.is_null() || second.is_null()) return Null{};
  return function(call, *first, *second);
}

// What a cast to VARCHAR gives.
Result<Text> variant_as_text(Call& call, Variant value);

}  // namespace penstock::runtime
