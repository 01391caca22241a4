/* A stat block, pasted as text. */

#include "fuzz.h"
#include "import/stat-block/stat-block.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = g_utf8_make_valid ((const char *)data, (gssize)size);
  g_autoptr (AleaSheet) sheet = NULL;
  AleaReading reading;
  AleaCreature creature;

  alea_text_looks_like_stat_block (text);
  alea_reading_init (&reading);
  alea_creature_init (&creature, &reading);
  alea_stat_block_read (&creature, text);
  if (reading.error == NULL && (sheet = alea_creature_build_sheet (&creature)) != NULL)
    fuzz_sheet (sheet);
  alea_creature_clear (&creature);
  alea_reading_clear (&reading);
  return 0;
}
