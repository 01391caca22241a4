/* The arithmetic that the notations print alike. */

#pragma once

#include "engine/tree.h"

typedef struct AleaPrinter AleaPrinter;

struct AleaPrinter
{
  GString *out;
  /* Prints @node and returns TRUE, or leaves it to be printed as arithmetic. */
  gboolean (*print_own) (AleaPrinter *printer, const AleaNode *node);
  /* Indexed by AleaOperator. */
  const char *const *signs;
  const char *comma;
  /* Whether an operand needs parentheses whatever its precedence. May be NULL. */
  gboolean (*binds_loosely) (const AleaNode *node);
};

extern const char *const alea_plain_signs[];

/* Named values are printed as what they stand for. */
void alea_printer_print (AleaPrinter *printer, const AleaNode *node);

/* In parentheses if it binds more loosely than @least. */
void alea_printer_print_operand (AleaPrinter *printer, const AleaNode *node, AleaPrecedence least);

void alea_printer_print_children (AleaPrinter *printer, const AleaNode *node,
                                  const char *separator);

/* A count or sides: @computed in parentheses, or if that is NULL @written. */
void alea_printer_print_size (AleaPrinter *printer, const AleaNode *computed, double written);

/* With what the notation writes after the "d" of a Fudge and of a percentile die. */
void alea_printer_print_dice (AleaPrinter *printer, const AleaNode *dice, const char *fudge,
                              const char *percentile);

/* The name of a KEEP, such as "kh". */
void alea_printer_print_keep (AleaPrinter *printer, const AleaNode *keep, char drop_letter);

/* For a notation without min() and max(): prints either as a keep in @brackets, or is FALSE. */
gboolean alea_printer_print_extreme (AleaPrinter *printer, const AleaNode *node,
                                     const char *brackets);

/* "=" for ALEA_COMPARE_EQUAL and so on, up to ALEA_COMPARE_AT_LEAST. Not equal is "!=". */
const char *alea_compare_get_sign (AleaCompare compare);
