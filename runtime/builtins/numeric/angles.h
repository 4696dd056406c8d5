// Between the two measures of an angle.
#pragma once

#include <numbers>

namespace penstock::runtime {

constexpr double degrees(double angle) { return angle * (180 / std::numbers::pi); }
constexpr double radians(double angle) { return angle * (std::numbers::pi / 180); }

}  // namespace penstock::runtime
