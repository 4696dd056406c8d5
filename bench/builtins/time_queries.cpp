// time_queries RECORDS COLUMNS loads a file of JSON records into the table r, which has those columns. Then
// it runs each line of standard input as a query on one thread, and prints the CPU nanoseconds and the
// allocations that this took, and the type of its column. A query that is repeated is compiled once.
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <map>

#include "penstock/database.h"

namespace {

std::atomic<uint64_t> allocations;

int64_t cpu_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

void measure(const penstock::Pipe& pipe) {
  penstock::Sink discard;
  const uint64_t allocations_before = allocations;
  const int64_t start = cpu_nanoseconds();
  pipe.run({}, discard, {.threads = 1});
  const int64_t nanoseconds = cpu_nanoseconds() - start;
  std::cout << nanoseconds << '\t' << allocations - allocations_before << '\t'
            << pipe.schema().columns().front().type << '\n'
            << std::flush;
}

void measure_queries(const std::string& records, const std::string& columns) {
  penstock::Database database({.optimization = penstock::Optimization::Always, .code_cache = ""});
  database.execute("CREATE TABLE r (" + columns + ")");
  database.load_table("r", penstock::TableData::json(penstock::Input::file(records)));
  std::map<std::string, penstock::Pipe> pipes;
  for (std::string query; std::getline(std::cin, query);) {
    if (!pipes.contains(query)) pipes.emplace(query, database.prepare(query));
    measure(pipes.at(query));
  }
}

}  // namespace

// These replace the allocator of the shared libraries too.
[[gnu::visibility("default")]] void* operator new(size_t size) {
  allocations.fetch_add(1, std::memory_order_relaxed);
  if (void* memory = std::malloc(std::max<size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}
[[gnu::visibility("default")]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::visibility("default")]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}

int main(int count, char** arguments) {
  if (count != 3) {
    std::cerr << "usage: time_queries RECORDS COLUMNS\n";
    return 2;
  }
  try {
    measure_queries(arguments[1], arguments[2]);
  } catch (const penstock::Error& error) {
    std::cerr << error.what();
    return 1;
  }
}
