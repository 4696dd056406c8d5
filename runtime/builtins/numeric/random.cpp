// Pseudo-random numbers.
#include <random>

#include "runtime/builtins/numeric/decimal.h"
#include "runtime/builtins/numeric/family.h"

namespace penstock::runtime {
namespace {

using base::SqlType;
using Arguments = std::span<const BoundArgument>;

// SplitMix64: the state takes equal steps, and each is scrambled. Seeding it costs nothing.
constexpr uint64_t kStep = 0x9e3779b97f4a7c15;

uint64_t scramble(uint64_t state) {
  state = (state ^ state >> 30) * 0xbf58476d1ce4e5b9;
  state = (state ^ state >> 27) * 0x94d049bb133111eb;
  return state ^ state >> 31;
}

Int128 random_number(Call& call) {
  uint64_t& state = call.prepared({}, [] {
    std::random_device device;
    return uint64_t{device()} << 32 | device();
  });
  return static_cast<int64_t>(scramble(state += kStep));
}

// A seed that changes from row to row starts again, without preparing anything.
Int128 seeded_random_number(Call& call, Int128 seed) {
  struct Sequence {
    Int128 seed;
    uint64_t position;
  };
  Sequence& sequence = call.prepared({}, [&] { return Sequence{seed, 0}; });
  if (sequence.seed != seed) sequence = {seed, 0};
  return static_cast<int64_t>(scramble(scramble(static_cast<uint64_t>(seed)) + ++sequence.position * kStep));
}

Failed fail_bounds(Call& call) {
  return call.fail<base::kInvalidSetting>("the bounds of UNIFORM", "in rising order");
}

Result<double> uniform_float(Call& call, double least, double most, Int128 source) {
  if (!(least <= most)) return fail_bounds(call);
  const double share = static_cast<double>(scramble(static_cast<uint64_t>(source) + kStep) >> 11) * 0x1p-53;
  return std::lerp(least, most, share);
}

Result<Int128> uniform_decimal(Call& call, Decimal least, Decimal most, Int128 source) {
  const auto first = rescale(least, call.result_type().scale);
  const auto last = rescale(most, call.result_type().scale);
  if (!first || !last)
    return compare_decimals(least, most) > 0 ? fail_bounds(call) : fail_overflow(call, "UNIFORM");
  if (*first > *last) return fail_bounds(call);
  const auto state = static_cast<uint64_t>(source);
  const Uint128 bits = Uint128{scramble(state + kStep)} << 64 | scramble(state - kStep);
  const auto start = static_cast<Uint128>(*first);
  return static_cast<Int128>(start + bits % (static_cast<Uint128>(*last) - start + 1));
}

}  // namespace

void register_random(Registry& registry) {
  const OverloadOptions options{.result_type = [](Arguments) { return SqlType::number(19); },
                                .is_volatile = true};
  registry.add(
      {kNumbersFamily,
       "RANDOM",
       {},
       "RANDOM([seed])",
       "A pseudo-random 64-bit integer, not fit for secrets. A constant seed gives each thread the same "
       "sequence, so use one thread for a repeatable run.",
       "RANDOM() <> RANDOM()",
       "true"},
      {overload<random_number>(options), overload<seeded_random_number>(options)});
  registry.add({kNumbersFamily,
                "UNIFORM",
                {},
                "UNIFORM(least, most, source)",
                "Spreads a source such as RANDOM() evenly over a range, both ends included, at the scale of "
                "its bounds.",
                "UNIFORM(1, 6, RANDOM()) BETWEEN 1 AND 6",
                "true"},
               {overload<uniform_decimal>({aligned_type<0>}), overload<uniform_float>()});
}

}  // namespace penstock::runtime
