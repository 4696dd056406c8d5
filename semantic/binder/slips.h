// Slips of a hurried hand that are legal SQL, or whose plain error would mislead.
#pragma once

#include "semantic/binder/scope.h"

namespace penstock::semantic {

// Each check reports a warning, throws an error, or does nothing.

// v:id:INT for v:id::INT.
void check_path_step(Context& context, const parser::Expr& step);
// v::id for v:id.
void check_cast(Context& context, const parser::Expr& cast, const ExprPtr& operand);
// v:first-name for v:"first-name".
void check_subtraction(const Scope& scope, const parser::Expr& subtraction);
// FLATTEN(input = x) or FLATTEN(x, OUTER), for a named argument.
void check_named_arguments(const Scope& scope, const parser::Expr& call,
                           std::span<const std::string> parameters);

// x = NULL, and + between texts.
void check_operands(Context& context, const parser::Expr& expr, const Exprs& operands);

}  // namespace penstock::semantic
