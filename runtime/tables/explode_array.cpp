#include "runtime/tables/explode_array.h"

#include <algorithm>
#include <ranges>

#include "base/catalogue/records.h"
#include "runtime/json/containers.h"
#include "runtime/limits.h"

namespace penstock::runtime {
namespace {

using Values = std::span<const Variant>;

class Exploder {
 public:
  Exploder(Workspace& workspace, bool recursive)
      : workspace_(workspace), arena_(workspace.arena), recursive_(recursive) {}

  Result<Explosion> at_path(Variant value, std::span<const std::string> path) {
    if (path.empty()) return value.is_array() ? open(value) : single(value);
    if (value.is_array()) return fail<base::kExplodeThroughArray>(path[0]);
    const auto members = members_of(workspace_, value);
    if (members.failed()) return Failed{};
    const auto member = std::ranges::find(*members, Text(path[0]), &Member::key);
    if (member == members->end()) return single(value);
    const Result<Explosion> inner = at_path(member->value, path.subspan(1));
    if (inner.failed()) return inner;
    auto* factor = arena_.allocate<Product::Factor>(1);
    *factor = {static_cast<size_t>(member - members->begin()), values_of(arena_, *inner)};
    return multiply(*members, {factor, 1});
  }

  Result<Explosion> everywhere(Variant value) {
    if (!may_hold_arrays(value)) return single(value);
    if (value.is_array()) return explode_elements(value);
    const auto members = members_in_order(workspace_, value);
    if (members.failed()) return Failed{};
    return in_members(value, *members);
  }

  // The product follows the order of the document.
  Result<Explosion> in_members(Variant object, std::span<const Member> members) {
    ArenaVector<Product::Factor> factors(arena_, 4);
    for (size_t position = 0; position < members.size(); ++position) {
      if (!may_hold_arrays(members[position].value)) continue;
      const Result<Explosion> inner = everywhere(members[position].value);
      if (inner.failed()) return inner;
      factors.push_back({position, values_of(arena_, *inner)});
    }
    return factors.size() == 0 ? single(object) : multiply(members, factors.items());
  }

 private:
  template <const base::DiagnosticKind& kind>
  Failed fail(const auto& argument) {
    workspace_.fault = base::diagnose<kind>({}, argument);
    return {};
  }

  Result<Explosion> single(Variant value) {
    return Values(new (arena_.allocate<Variant>(1)) Variant(value), 1);
  }

  Result<Explosion> open(Variant array) {
    if (recursive_) return explode_elements(array);
    const Values elements = elements_once(workspace_, array);
    return elements.empty() ? single(Variant::json_null()) : elements;
  }

  static bool may_hold_arrays(Variant value) {
    if (value.tag == Variant::Tag::JsonObject) return value.bytes().contains('[');
    return value.is_array() || value.is_object();
  }

  Result<Explosion> explode_elements(Variant array) {
    const Values elements = elements_once(workspace_, array);
    if (elements.empty()) return single(Variant::json_null());
    if (std::ranges::none_of(elements, may_hold_arrays)) return elements;
    ArenaVector<Variant> results(arena_, elements.size());
    for (const Variant element : elements) {
      const Result<Explosion> inner = everywhere(element);
      if (inner.failed()) return inner;
      results.append(values_of(arena_, *inner));
    }
    return Values(results.items());
  }

  // The first factor varies slowest. The rows are counted before any is built.
  Result<Explosion> multiply(std::span<const Member> members, std::span<Product::Factor> factors) {
    size_t count = 1;
    for (Product::Factor& factor : std::views::reverse(factors)) {
      factor.run = std::exchange(count, count * factor.values.size());
      if (count > kMaxRowsPerRecord) return fail<base::kTooManyRows>(kMaxRowsPerRecord);
    }
    return Product{members, factors, count};
  }

  Workspace& workspace_;
  Arena& arena_;
  bool recursive_;
};

}  // namespace

Values Product::build(Arena& arena) const {
  auto* copies = arena.allocate<Member>(count * members.size());
  auto* objects = arena.allocate<Variant>(count);
  std::ranges::copy(members, copies);
  for (const Factor& factor : std::views::reverse(factors)) {
    factor.multiply(copies, members.size(),
                    [&](Member* row, Variant value) { row[factor.position].value = value; });
  }
  for (size_t row = 0; row < count; ++row)
    objects[row] = make_object({copies + row * members.size(), members.size()});
  return {objects, count};
}

Values values_of(Arena& arena, const Explosion& explosion) {
  const auto* product = std::get_if<Product>(&explosion);
  return product != nullptr ? product->build(arena) : std::get<Values>(explosion);
}

Result<Explosion> explode_members(Workspace& workspace, Variant object, std::span<const Member> members) {
  return Exploder(workspace, true).in_members(object, members);
}

Result<Explosion> explode_array(Workspace& workspace, Variant input, std::span<const std::string> path,
                                bool recursive) {
  Exploder exploder(workspace, recursive);
  return path.empty() && recursive ? exploder.everywhere(input) : exploder.at_path(input, path);
}

}  // namespace penstock::runtime
