#include "app/results/roll-order.h"

#include <gtk/gtk.h>
#include <math.h>

static double
get_total (gconstpointer row)
{
  return alea_record_get_total (
      alea_roll_item_get_record (alea_roll_row_get_item ((AleaRollRow *)row)));
}

static int
compare_totals (gconstpointer a, gconstpointer b, gpointer data)
{
  double left = get_total (a);
  double right = get_total (b);

  if (isnan (left) || isnan (right))
    return !!isnan (left) - !!isnan (right);
  return (left < right) - (left > right);
}

static char *
make_name_key (AleaRollRow *row)
{
  return g_strdup (alea_roll_item_get_summary (alea_roll_row_get_item (row))->title);
}

GListModel *
alea_sort_rolls (AleaRollList *rolls, AleaRollOrder order)
{
  GListModel *model = G_LIST_MODEL (g_object_ref (rolls));
  GtkSorter *sorter;

  if (order == ALEA_ORDER_BY_TIME)
    return model;

  sorter = order == ALEA_ORDER_BY_TOTAL
               ? GTK_SORTER (gtk_custom_sorter_new (compare_totals, NULL, NULL))
               : GTK_SORTER (gtk_string_sorter_new (gtk_cclosure_expression_new (
                     G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK (make_name_key), NULL, NULL)));
  return G_LIST_MODEL (gtk_sort_list_model_new (model, sorter));
}
