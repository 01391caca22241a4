#include "app/model/feeds.h"

#define MOST_ADVANTAGE 2

AleaAdvantageRange
alea_action_get_advantage_range (const AleaAction *action, const AleaSheet *sheet)
{
  const AleaInput *input = alea_sheet_find_fed_input (sheet, action, ALEA_FEED_ADVANTAGE);
  int most = (int)sheet->game->max_advantage;

  if (input == NULL)
    return (AleaAdvantageRange){ -most, most };
  return (AleaAdvantageRange){ CLAMP (input->min, -MOST_ADVANTAGE, 0),
                               CLAMP (input->max, 0, MOST_ADVANTAGE), input->names ? input : NULL };
}

AleaAdvantageRange
alea_sheet_get_advantage_range (const AleaSheet *sheet)
{
  int most = sheet->actions->len > 0 ? (int)sheet->game->max_advantage : 0;
  AleaAdvantageRange all = { -most, most };

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      AleaAdvantageRange range = alea_action_get_advantage_range (sheet->actions->pdata[i], sheet);

      all = (AleaAdvantageRange){ MIN (all.min, range.min), MAX (all.max, range.max),
                                  all.named ? all.named : range.named };
    }
  return all;
}

static gboolean
heeds_target (const AleaAction *action, const AleaSheet *sheet)
{
  return alea_action_takes_shared_target (action) &&
         (action->check != NULL ||
          alea_sheet_find_fed_input (sheet, action, ALEA_FEED_TARGET) != NULL);
}

gboolean
alea_sheet_takes_target (const AleaSheet *sheet)
{
  gboolean throws_own_dice = FALSE;

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      if (heeds_target (sheet->actions->pdata[i], sheet))
        return TRUE;
      throws_own_dice |= alea_sheet_get_thrower_of (sheet, sheet->actions->pdata[i]) != NULL;
    }
  return !throws_own_dice;
}

gboolean
alea_sheet_takes_bonus (const AleaSheet *sheet)
{
  for (guint i = 0; i < sheet->actions->len; i++)
    if (((const AleaAction *)sheet->actions->pdata[i])->check != NULL)
      return TRUE;
  return FALSE;
}

const AleaInput *
alea_sheet_find_target_input (const AleaSheet *sheet)
{
  const AleaInput *found = NULL;

  for (guint i = 0; i < sheet->actions->len; i++)
    {
      const AleaAction *action = sheet->actions->pdata[i];
      const AleaInput *input = alea_sheet_find_fed_input (sheet, action, ALEA_FEED_TARGET);

      if (!heeds_target (action, sheet))
        continue;
      if (input == NULL || (found != NULL && (!g_str_equal (found->label, input->label) ||
                                              found->usual != input->usual)))
        return NULL;
      found = input;
    }
  return found;
}
