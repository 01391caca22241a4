/* Typed text. Built once for each DIALECT. */

#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = g_strndup ((const char *)data, size);
  g_autoptr (AleaScope) scope = fuzz_scope_new ();

  fuzz_notation (text, DIALECT, scope);
  return 0;
}
