#pragma once

#include "report/summary.h"

/* In UTF-16 code units, which is never fewer than characters. */
#define ALEA_MAX_DISCORD_LENGTH 2000

/* One roll as a chat message. If its dice do not fit in one, it has just the totals. */
char *alea_record_to_discord (const AleaRecord *record);

/* The same for a summary, whose lines may lose their dice. */
char *alea_summary_to_discord (AleaSummary *summary);

/* Appends @text so that it stays text, and mentions and links nothing. */
void alea_markdown_write_text (GString *out, const char *text);
