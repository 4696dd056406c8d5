// Filling a table with what Python gave. Each load returns the number of rows added.
#pragma once

#include <nanobind/nanobind.h>

#include "penstock/database.h"
#include "python/native/records.h"

namespace penstock::python {

nb::list files_at(const nb::bytes& path);  // Those that load_file() would read.

uint64_t load_file(Database& database, const nb::bytes& table, const nb::bytes& path);
uint64_t load_arrow(Database& database, const nb::bytes& table, nb::handle capsule);
uint64_t load_records(Database& database, const nb::bytes& table, const Records& records);

}  // namespace penstock::python
