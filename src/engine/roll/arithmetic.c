#include "engine/roll/arithmetic.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "engine/number.h"

static double
tolerant_floor (double x)
{
  return floor (alea_snap (x));
}

static double
tolerant_ceil (double x)
{
  return ceil (alea_snap (x));
}

static double
round_half_up (double x)
{
  return alea_is_whole (x) ? x : floor (x + 0.5);
}

static double
sign (double x)
{
  return (x > 0) - (x < 0);
}

const AleaFunction alea_tolerant_functions[] = {
  { "floor", tolerant_floor, NULL, TRUE },
  { "ceil", tolerant_ceil, NULL, TRUE },
  { "round", round_half_up, NULL, TRUE },
  { "abs", fabs, NULL, FALSE },
  { "sign", sign, NULL, TRUE },
  { "sqrt", sqrt, NULL, FALSE },
  { "pow", NULL, pow, FALSE },
  { "min", NULL, fmin, FALSE },
  { "max", NULL, fmax, FALSE },
  { "exp", exp, NULL, FALSE },
  { "log", log, NULL, FALSE },
  { "sin", sin, NULL, FALSE },
  { "cos", cos, NULL, FALSE },
  { "tan", tan, NULL, FALSE },
  { NULL, NULL, NULL, FALSE },
};

const AleaFunction alea_exact_functions[] = {
  { "floor", floor, NULL, TRUE },
  { "ceil", ceil, NULL, TRUE },
  { "round", round, NULL, TRUE },
  { NULL, NULL, NULL, FALSE },
};

static double
tolerant_trunc (double x)
{
  return trunc (alea_snap (x));
}

const AleaFunction alea_tolerant_trunc = { "trunc", tolerant_trunc, NULL, TRUE };

static double
floored_remainder (double x, double y)
{
  double rest = fmod (x, y);

  return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

/* Goes by the remainder, so that the two always agree. */
static double
floored_quotient (double x, double y)
{
  return isinf (x) ? x / y : round ((x - floored_remainder (x, y)) / y);
}

#define DEFINE_COMPARISON(name, sign)                                                              \
  static double name (double x, double y) { return x sign y; }

DEFINE_COMPARISON (is_equal, ==)
DEFINE_COMPARISON (is_not_equal, !=)
DEFINE_COMPARISON (is_at_most, <=)
DEFINE_COMPARISON (is_at_least, >=)
DEFINE_COMPARISON (is_less, <)
DEFINE_COMPARISON (is_greater, >)

const AleaFunction alea_infix_functions[] = {
  { "==", NULL, is_equal, TRUE, TRUE, ALEA_PRECEDENCE_COMPARISON },
  { "!=", NULL, is_not_equal, TRUE, TRUE, ALEA_PRECEDENCE_COMPARISON },
  { "<=", NULL, is_at_most, TRUE, TRUE, ALEA_PRECEDENCE_COMPARISON },
  { ">=", NULL, is_at_least, TRUE, TRUE, ALEA_PRECEDENCE_COMPARISON },
  { "<", NULL, is_less, TRUE, TRUE, ALEA_PRECEDENCE_COMPARISON },
  { ">", NULL, is_greater, TRUE, TRUE, ALEA_PRECEDENCE_COMPARISON },
  { "//", NULL, floored_quotient, TRUE, TRUE, ALEA_PRECEDENCE_PRODUCT },
  { "%", NULL, floored_remainder, FALSE, TRUE, ALEA_PRECEDENCE_PRODUCT },
  { NULL },
};

const AleaFunction *
alea_find_function (const AleaFunction *functions, const char *name)
{
  for (; functions->name != NULL; functions++)
    if (g_str_equal (functions->name, name))
      return functions;
  return NULL;
}

gboolean
alea_check_finite (double number, AleaSpan span, GError **error)
{
  if (isnan (number))
    return alea_fail (error, ALEA_ERROR_MATH, span, _ ("This has no defined result"));
  if (isinf (number))
    return alea_fail (error, ALEA_ERROR_MATH, span, _ ("This number is too large to compute"));
  return TRUE;
}

/* 1/49*49 is 1, though its double falls just short. */
static double
cut_toward_zero (double x)
{
  return fabs (x - round (x)) <= 2 * DBL_EPSILON * fabs (x) ? round (x) : trunc (x);
}

gboolean
alea_apply_operator (AleaOperator operation, gboolean truncates, double left, double right,
                     AleaSpan span, double *result, GError **error)
{
  gboolean divides = operation == ALEA_OPERATOR_DIVIDE || operation == ALEA_OPERATOR_QUOTIENT ||
                     operation == ALEA_OPERATOR_REMAINDER;

  if ((divides && right == 0) || (operation == ALEA_OPERATOR_POWER && left == 0 && right < 0))
    return alea_fail (error, ALEA_ERROR_MATH, span, _ ("Division by zero"));

  switch (operation)
    {
    case ALEA_OPERATOR_ADD:
      *result = left + right;
      break;
    case ALEA_OPERATOR_SUBTRACT:
      *result = left - right;
      break;
    case ALEA_OPERATOR_MULTIPLY:
      *result = left * right;
      break;
    case ALEA_OPERATOR_DIVIDE:
      *result = left / right;
      break;
    case ALEA_OPERATOR_QUOTIENT:
      *result = trunc (left / right);
      break;
    case ALEA_OPERATOR_REMAINDER:
      *result = fmod (left, right);
      break;
    case ALEA_OPERATOR_POWER:
    default:
      *result = pow (left, right);
    }

  if (truncates && !divides)
    *result = cut_toward_zero (*result);
  return alea_check_finite (*result, span, error);
}

gboolean
alea_apply_function (const AleaFunction *function, const double arguments[2], AleaSpan span,
                     double *result, GError **error)
{
  g_autofree char *argument = NULL;

  *result = function->binary ? function->binary (arguments[0], arguments[1])
                             : function->unary (arguments[0]);
  if (isnan (*result) && function->is_infix && arguments[1] == 0)
    return alea_fail (error, ALEA_ERROR_MATH, span, _ ("Division by zero"));
  if (isfinite (*result) || function->binary || *result > 0)
    return alea_check_finite (*result, span, error);

  argument = alea_format_total (arguments[0]);
  return alea_fail (error, ALEA_ERROR_MATH, span, _ ("%s(%s) has no defined result"),
                    function->name, argument);
}
