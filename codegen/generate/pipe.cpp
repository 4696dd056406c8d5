// Generates a pipe's function: read the record, run the stages, write the rows.
#include "codegen/generate/evaluator.h"
#include "codegen/generate/reader.h"
#include "runtime/inlined/primitives.h"
#include "runtime/output/column.h"
#include "runtime/pipe/services.h"

namespace penstock::codegen {
namespace {

using namespace runtime;

class PipeGenerator {
 public:
  PipeGenerator(Function& function, bool trace)
      : f_(function), e_(function.e), values_(function), trace_(trace) {}

  void generate() {
    const Val<const char*> end = f_.program.record != nullptr ? read_record(f_) : f_.input;
    values_.begin_row(0);
    run(f_.graph.stages);
    e_.return_value(end.ir);

    e_.place(f_.failed);
    e_.return_value(constant<const char*>(e_, nullptr).ir);
  }

 private:
  void run(std::span<const Stage> stages) {
    block(e_, "next_row", [&](Label next_row) {
      for (size_t i = 0; i < stages.size(); ++i) {
        const Stage& stage = stages[i];
        if (const auto* rows = std::get_if<Loop>(&stage.what)) {
          return values_.for_each_row(*rows, [&] {
            if (trace_) trace_row(stage.step, *rows);
            run(stages.subspan(i + 1));
          });
        }
        if (const auto* filter = std::get_if<Stage::Filter>(&stage.what)) {
          keep_only_if(*filter->condition, stage.step, next_row);
        } else {
          trace_lookup(stage.step, *std::get<Stage::Lookup>(stage.what).probe);
        }
      }
      f_.program.form == OutputForm::Rows ? keep_row() : write_row();
    });
  }

  void keep_only_if(const Node& condition, size_t step, Label next_row) {
    const Val<bool> passed = values_.evaluate(condition).is(true);
    if (trace_) observe(step, passed, f_.add_site(condition));
    when(!passed, [&] {
      f_.field(&Context::filtered).store(true);
      e_.jump(next_row);
    });
  }

  // Output.

  void write_row() {
    const Val<uint64_t> row = f_.field(&Context::rows).load();
    rarely(row == f_.field(&Context::row_capacity).load(),
           [&] { f_.fail_unless(call<jit_grow_rows>(e_, f_.context)); });
    for_each_output([&](uint32_t column, const SqlValue& value) {
      const auto write = [&] { write_natively(column, value); };
      const std::optional<Val<bool>> written = put(column, row, value);
      written ? rarely(!*written, write) : write();
    });
    f_.field(&Context::rows).store(row + 1);
  }

  void keep_row() {
    for_each_output([&](uint32_t column, const SqlValue& value) { write_natively(column, value); });
    f_.field(&Context::rows).store(f_.field(&Context::rows).load() + 1);
    f_.fail_unless(call<jit_keep_row>(e_, f_.context));
  }

  void for_each_output(auto write) {
    for (uint32_t column = 0; column < f_.graph.outputs.size(); ++column) {
      const Node& output = *f_.graph.outputs[column];
      f_.column = f_.program.columns[column].field.name.shown();
      const SqlValue value = values_.evaluate(output);
      if (f_.program.columns[column].not_null) {
        rarely(value.is_null, [&] {
          call<jit_refuse_null>(e_, f_.context, column);
          blame_output(column, constant<bool>(e_, false));
        });
      }
      write(column, value);
    }
  }

  // Writes the usual encodings inline. The result says whether that worked.
  std::optional<Val<bool>> put(uint32_t column, Val<uint64_t> row, const SqlValue& value) {
    const auto with = [&](auto primitive) {
      return primitive(e_, f_.field(&Context::columns).load() + column, row, value.low, value.high,
                       value.is_null);
    };
    if (!e_.is_optimising()) return std::nullopt;
    // clang-format off
    switch (encoding_of(f_.program.columns[column].field.type, f_.program.form)) {
      case Encoding::Boolean: return with(call<jit_put_boolean>);
      case Encoding::Int64: case Encoding::Float64: return with(call<jit_put_word>);
      case Encoding::Decimal128: return with(call<jit_put_decimal>);
      case Encoding::Date32: return with(call<jit_put_date>);
      case Encoding::TimestampMicros: return with(call<jit_put_microseconds>);
      case Encoding::Utf8: case Encoding::Binary: return with(call<jit_put_bytes>);
      default: return std::nullopt;
    }
    // clang-format on
  }

  void write_natively(uint32_t column, const SqlValue& value) {
    blame_output(column, call<jit_write_value>(e_, f_.context, column, value.low, value.high, value.is_null));
  }

  void blame_output(uint32_t column, Val<bool> succeeded) {
    const Node& output = *f_.graph.outputs[column];
    f_.fail_unless(succeeded, output, f_.add_site(output));
  }

  // Tracing.

  void observe(size_t step, Val<bool> passed, uint32_t site) {
    call<jit_observe>(e_, f_.context, step, passed, site);
  }

  void trace_row(size_t step, const Loop& rows) {
    std::vector<const Node*> sequences;
    std::vector<SqlValue> elements;
    for (const Loop::Cursor& cursor : rows.cursors) {
      sequences.push_back(cursor.sequence);
      elements.push_back(SqlValue::of_variant(f_.frames[cursor.frame].load()));
    }
    observe(step, constant<bool>(e_, true), f_.add_site(*sequences[0], sequences, elements));
  }

  // Tracing must not change the outcome, so a key that fails here is left to fail when it is needed.
  void trace_lookup(size_t step, const Node& probe) {
    block(e_, "traced", [&](Label traced) {
      Label failed = std::exchange(f_.failed, traced);
      const std::vector<SqlValue> key = values_.evaluate_all(probe.operands);
      const auto entry = values_.evaluate(probe).low.as<const char*>();
      observe(step, entry.at<bool>(LookupShape::kHitOffset).load(), f_.add_site(probe, probe.operands, key));
      f_.failed = failed;
    });
  }

  Function& f_;
  Emitter& e_;
  Evaluator values_;
  bool trace_;
};

}  // namespace

void generate(Emitter& e, const Graph& graph, bool trace, Program& program) {
  Function function(e, graph, program);
  PipeGenerator(function, trace).generate();
}

}  // namespace penstock::codegen
