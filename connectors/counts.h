// Arithmetic on the counts of runs.
#pragma once

#include <array>

#include "penstock/rows.h"

namespace penstock::connectors {

inline constexpr std::array kCountFields = {&Counts::records, &Counts::with_rows, &Counts::filtered,
                                            &Counts::empty,   &Counts::rejected,  &Counts::rows,
                                            &Counts::bytes};

inline void add_to(Counts& total, const Counts& more) {
  for (const auto field : kCountFields) total.*field += more.*field;
}

inline Counts counts_since(const Counts& before, Counts now) {
  for (const auto field : kCountFields) now.*field -= before.*field;
  return now;
}

}  // namespace penstock::connectors
