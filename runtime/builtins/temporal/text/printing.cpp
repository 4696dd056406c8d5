#include "runtime/builtins/temporal/text/printing.h"

#include <cstdlib>

#include "runtime/builtins/temporal/moment.h"
#include "runtime/printing.h"

namespace penstock::runtime {
namespace {

using base::TypeKind;

void write_digits(char* at, uint32_t number, int width) {
  for (; width > 0; number /= 10) at[--width] = static_cast<char>('0' + number % 10);
}

constexpr auto kDigitPairs = [] {
  std::array<std::array<char, 2>, 100> pairs{};
  for (size_t i = 0; i < pairs.size(); ++i)
    pairs[i] = {static_cast<char>('0' + i / 10), static_cast<char>('0' + i % 10)};
  return pairs;
}();

void write_pair(char* at, uint32_t number) { std::memcpy(at, kDigitPairs[number].data(), 2); }

// Three numbers of two digits, with separators between them.
void write_triple(char* at, uint32_t first, uint32_t second, uint32_t third, char separator) {
  write_pair(at, first);
  write_pair(at + 3, second);
  write_pair(at + 6, third);
  at[2] = at[5] = separator;
}

// Whichever of the date and the time of day a value of this kind has, up to the seconds.
void append_date_and_clock(TextBuilder& out, TypeKind kind, Timestamp moment, char separator) {
  constexpr size_t kDate = 10;
  constexpr size_t kClock = 8;
  char* at = out.extend(kind == TypeKind::Date   ? kDate
                        : kind == TypeKind::Time ? kClock
                                                 : kDate + 1 + kClock);
  if (kind != TypeKind::Time) {
    const CivilDate date = civil_date(day_of(moment));
    const uint32_t year = date.year;
    write_pair(at, year / 100 % 100);
    write_triple(at + 2, year % 100, date.month, date.day, '-');
    if (kind == TypeKind::Date) return;
    at[kDate] = separator;
    at += kDate + 1;
  }
  const uint32_t second = second_of_day(moment);
  write_triple(at, second / 3600, second / 60 % 60, second % 60, ':');
}

void append_offset(TextBuilder& out, int minutes, std::string_view separator) {
  out.push_back(minutes < 0 ? '-' : '+');
  append_padded(out, std::abs(minutes) / 60, 2);
  out.append(separator);
  append_padded(out, std::abs(minutes) % 60, 2);
}

}  // namespace

void append_padded(TextBuilder& out, uint32_t number, int width) {
  write_digits(out.extend(width), number, width);
}

void append_offset_or_z(TextBuilder& out, int minutes, std::string_view separator) {
  if (minutes == 0) {
    out.push_back('Z');
  } else {
    append_offset(out, minutes, separator);
  }
}

void append_temporal_text(TextBuilder& out, const Value& value) {
  const Timestamp moment = moment_of(value);
  append_date_and_clock(out, value.type.kind, moment, ' ');
  if (!base::is_timestamp(value.type.kind)) return;
  out.push_back('.');
  append_padded(out, moment.nanoseconds / 1'000'000, 3);
  if (!is_zoned(value.type.kind)) return;
  out.push_back(' ');
  append_offset_or_z(out, moment.offset_minutes, "");
}

void append_iso_8601(TextBuilder& out, const Value& value) {
  const Timestamp moment = moment_of(value);
  append_date_and_clock(out, value.type.kind, moment, 'T');
  if (moment.nanoseconds != 0) {
    uint32_t fraction = moment.nanoseconds;
    int width = base::kMaxFractionDigits;
    for (; fraction % 1000 == 0; width -= 3) fraction /= 1000;
    for (; fraction % 10 == 0; --width) fraction /= 10;
    out.push_back('.');
    append_padded(out, fraction, width);
  }
  if (is_zoned(value.type.kind)) append_offset(out, moment.offset_minutes, ":");
}

}  // namespace penstock::runtime
