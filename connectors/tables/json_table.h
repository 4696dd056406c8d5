// A table's rows from JSON records, whose keys are the names of its columns.
#pragma once

#include <vector>

#include "penstock/input.h"

namespace penstock::connectors {

// The records may leave columns out, but not while they have a key that could have been meant for one:
// then it throws Failure. They are read twice.
TableData json_table(Input records, const std::vector<Column>& columns);

}  // namespace penstock::connectors
