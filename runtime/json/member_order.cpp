#include "runtime/json/member_order.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "runtime/json/scan.h"

namespace penstock::runtime {
namespace {

constexpr size_t kFewMembers = 16;

// The first 16 bytes, as a number that orders keys as their bytes do.
Uint128 prefix_of(Text key) {
  static constexpr auto kOnesThenZeros = std::bit_cast<std::array<char, 32>>(std::array<Int128, 2>{-1, 0});
  const auto mask = load_unaligned<Uint128>(&kOnesThenZeros[16 - std::min<size_t>(key.size(), 16)]);
  return std::byteswap(load_unaligned<Uint128>(key.data()) & mask);
}

// Puts each of a few members after as many as come before it, which takes no branch on their order.
// False, with nothing moved, if two keys start alike.
bool sort_by_rank(std::span<Member> members) {
  std::array<Uint128, kFewMembers> prefixes;
  for (size_t i = 0; i < members.size(); ++i) prefixes[i] = prefix_of(members[i].key);
  alignas(Member) std::array<std::byte, kFewMembers * sizeof(Member)> sorted;
  uint32_t ranks = 0;
  for (size_t i = 0; i < members.size(); ++i) {
    size_t rank = 0;
    for (size_t other = 0; other < members.size(); ++other) rank += prefixes[other] < prefixes[i];
    std::memcpy(&sorted[rank * sizeof(Member)], &members[i], sizeof(Member));
    ranks |= 1U << rank;
  }
  if (ranks + 1 != 1U << members.size()) return false;
  std::memcpy(static_cast<void*>(members.data()), sorted.data(), members.size_bytes());
  return true;
}

// Eight bytes at a time, with no call.
bool comes_before(Text left, Text right) {
  const size_t shared = std::min(left.size(), right.size());
  for (size_t at = 0; at < shared; at += sizeof(uint64_t)) {
    const uint64_t difference = load_unaligned<uint64_t>(&left[at]) ^ load_unaligned<uint64_t>(&right[at]);
    if (difference == 0) continue;
    at += std::countr_zero(difference) / 8;
    if (at >= shared) break;
    return static_cast<uint8_t>(left[at]) < static_cast<uint8_t>(right[at]);
  }
  return left.size() < right.size();
}

// A stable sort that, for all but huge objects, does not allocate.
void sort_by_key(std::span<Member> members) {
  constexpr size_t kMany = 1024;
  if (members.size() > kMany) return void(std::ranges::stable_sort(members, comes_before, &Member::key));
  if (members.size() > kFewMembers) {
    static thread_local std::vector<Member> merged(kMany);
    const std::span<Member> left = members.first(members.size() / 2);
    const std::span<Member> right = members.subspan(left.size());
    sort_by_key(left);
    sort_by_key(right);
    std::ranges::merge(left, right, merged.begin(), comes_before, &Member::key, &Member::key);
    return void(std::copy_n(merged.begin(), members.size(), members.begin()));
  }
  for (size_t i = 1; i < members.size(); ++i) {
    const Member member = members[i];
    size_t hole = i;
    for (; hole > 0 && comes_before(member.key, members[hole - 1].key); --hole)
      members[hole] = members[hole - 1];
    members[hole] = member;
  }
}

}  // namespace

std::span<Member> sort_members(std::span<Member> members) {
  if (members.size() < 2 || (members.size() <= kFewMembers && sort_by_rank(members))) return members;
  sort_by_key(members);
  size_t kept = 0;
  for (size_t i = 0; i < members.size(); ++i) {
    if (i + 1 == members.size() || comes_before(members[i].key, members[i + 1].key))
      members[kept++] = members[i];
  }
  return members.first(kept);
}

bool may_repeat_keys(std::span<const Member> members) {
  if (members.size() > kFewMembers) return true;
  std::array<Uint128, kFewMembers> prefixes;
  bool repeats = false;
  for (size_t i = 0; i < members.size(); ++i) {
    prefixes[i] = prefix_of(members[i].key);
    for (size_t earlier = 0; earlier < i; ++earlier) repeats |= prefixes[earlier] == prefixes[i];
  }
  return repeats;
}

}  // namespace penstock::runtime
