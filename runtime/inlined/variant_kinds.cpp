// Short paths of the functions that test a VARIANT's kind, which filters call for every row.
#include "runtime/inlined/short_path.h"

namespace penstock::runtime {

PENSTOCK_SHORT_PATH(is_json_null) {
  return answer(result, arguments[0].as<Variant>().tag == Variant::Tag::JsonNull);
}
PENSTOCK_SHORT_PATH(is_array) { return answer(result, arguments[0].as<Variant>().is_array()); }
PENSTOCK_SHORT_PATH(is_object) { return answer(result, arguments[0].as<Variant>().is_object()); }
PENSTOCK_SHORT_PATH(is_string) { return answer(result, arguments[0].as<Variant>().is_string()); }

PENSTOCK_SHORT_PATH(strip_null_value) {
  const auto value = arguments[0].as<Variant>();
  return value.tag == Variant::Tag::JsonNull ? answer_null(result) : answer(result, value);
}

}  // namespace penstock::runtime
