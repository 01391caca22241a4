#include "import/table/table-text.h"
#include "sheet-support.h"

typedef struct
{
  const char *pasted;
  /* As the editor then writes it. */
  const char *rows;
  const char *dice;
  /* Part of what is said about it; NULL if nothing must be. */
  const char *remark;
} Case;

static const Case lists[] = {
  { "Sword\nShield\n\n", "Sword\nShield\n" },
  { "\xef\xbb\xbf- Sword\r\n* Shield, large\r\n• Maçã", "Sword\nShield, large\nMaçã\n" },
  { "Sword, long\nShield, large\nRope", "Sword, long\nShield, large\nRope\n" },
  { "2d6 gold\n1d4 gems", "2d6 gold\n1d4 gems\n" },
  { "1d4 goblins\nA wolf\nA bear\nAn owl\nRain", "1d4 goblins\nA wolf\nA bear\nAn owl\nRain\n" },
  { "[[2d6]] gold\n<b>Rope</b>", "[[2d6]] gold\n<b>Rope</b>\n" },
  { "# Names\n\nAna\nBo", "Ana\nBo\n" },
  { "Names:\nAna\nBo", "Ana\nBo\n" },
  { "Names\n=====\nAna\nBo", "Ana\nBo\n" },
  { "Villagers\n- Ana\n- Bo", "Ana\nBo\n" },
  { "Villagers\n\nAna\nBo", "Ana\nBo\n", NULL, "Line 1, “Villagers”: it was taken as a heading" },
  { "Moods (d3)\nGlad\nSad\nMad", "Glad\nSad\nMad\n", "d3" },
  { "2d2\nGlad\nSad\nMad", "2 | Glad\n3 | Sad\n4 | Mad\n", "2d2" },
  { "d20 Moods\nGlad\nSad", "Glad\nSad\n", NULL, "do not fit d20" },
  { "10 gold\n50 gold", "x1 | 10 gold\nx1 | 50 gold\n", NULL, "kept as text" },
  { "1,000 gold\n2,500 gold", "x1 | 1,000 gold\nx1 | 2,500 gold\n", NULL, "kept as text" },
  { "1-3 Rats\nBats\nCats", "x1 | 1-3 Rats\nx1 | Bats\nx1 | Cats\n", NULL, "Line 1" },
  { "", "" },
  { "\"", "\"\n" },
};

static const Case numbered[] = {
  { "1. Sword\r2) Shield", "1 | Sword\n2 | Shield\n" },
  { "1 Sword\n2 Shield", "1 | Sword\n2 | Shield\n" },
  { "1. Sword\n1. Shield", "1 | Sword\n2 | Shield\n" },
  { "(1) Sword\n(2) Shield", "1 | Sword\n2 | Shield\n" },
  { "１ 剣\n２ 盾", "1 | 剣\n2 | 盾\n" },
  { "1- Espada\n2- Escudo\n3-4- Arco", "1 | Espada\n2 | Escudo\n3-4 | Arco\n" },
  { "1 - Sword\n2 - 3 arrows\n3 - Bow", "1 | Sword\n2 | 3 arrows\n3 | Bow\n" },
  { "- **1-2:** Rats\n- **3-4:** Bats, a few", "1-2 | Rats\n3-4 | Bats, a few\n" },
  { "d100\n01–50 Calm\n51–00: A gale", "01–50 | Calm\n51–00 | A gale\n", "d100" },
  { "d100 Encounter\n01–90 Nothing\n91–99 Wolves\n00 Dragon",
    "01–90 | Nothing\n91–99 | Wolves\n00 | Dragon\n", "d100" },
  { "d% Weather\n01-50 Calm\n51-100 Gale", "01-50 | Calm\n51-100 | Gale\n", "d%" },
  { "Swamp (d2 + d2)\n2 Fog\n3 Frogs\n4 Flies", "2 | Fog\n3 | Frogs\n4 | Flies\n", "d2+d2" },
  { "Visitors (1d4 a day)\n1-3 Monk\n4-6 Thief", "1-3 | Monk\n4-6 | Thief\n", NULL, "do not fit" },
  { "2d6+CHA\n6- No\n7-9 Maybe\n10+ Yes", "6- | No\n7-9 | Maybe\n10+ | Yes\n", "2d6", "“+CHA”" },
  { "2d6\n5 or less No\n6 to 8 Maybe\n9 or more Yes",
    "5 or less | No\n6 to 8 | Maybe\n9 or more | Yes\n", "2d6" },
  { "1d6\n1 a 3 Sol\n4 ou mais Chuva", "1 a 3 | Sol\n4 ou mais | Chuva\n", "1d6" },
  { "2-6 No\n7-12 Yes", "2-6 | No\n7-12 | Yes\n", "2d6", "No dice are named" },
  { "d66\n11-16 A\n21-36 B\n41-66 C", "11-16 | A\n21-36 | B\n41-66 | C\n", "1d6*10+1d6" },
  { "00-49 Low\n50-99 High", "100 | Low\n1–49 | Low\n50-99 | High\n" },
  { "d10\n1-8 Low\n9-0 High", "1-8 | Low\n9–10 | High\n", "d10" },
  { "100 Trinkets\n1 Key\n2 Jar\n3 Map", "1 | Key\n2 | Jar\n3 | Map\n" },
  { "d2\nName\n1\nAna\n2\nBo", "1 | Ana\n2 | Bo\n", "d2" },
  { "Calm 1-4\nGale 5-6", "1-4 | Calm\n5-6 | Gale\n" },
  { "```\nd2 Coin\n1 Heads\n2 Tails\n```", "1 | Heads\n2 | Tails\n", "d2" },
  { "> 1. Heads\n> 2. Tails", "1 | Heads\n2 | Tails\n" },
  { "d4 Name d4 Name\n1 Ana 3 Cy\n2 Bo 4 Di", "1 | Ana\n2 | Bo\n3 | Cy\n4 | Di\n", "d4" },
  { "d4\n1 Ana 2 Bo\n3 Cy 4 Di", "1 | Ana\n3 | Cy\n2 | Bo\n4 | Di\n", "d4" },
  { "d2\n1 Find 3 coins\n2 Find 4 gems", "1 | Find 3 coins\n2 | Find 4 gems\n", "d2" },
  { "1-3 Rats, who gnaw\nat the rope\n4 Bats", "1-3 | Rats, who gnaw at the rope\n4 | Bats\n", NULL,
    "Line 2, “at the rope”: it was joined" },
  { "d4\n1-3 A pack of\n20 rats and\n1d4 Bats\n4 The Red\nKing",
    "1-3 | A pack of 20 rats and 1d4 Bats\n4 | The Red King\n", "d4", "Line 6" },
  { "1-3 Rats\n4 Bats\n\nSource: my notes", "1-3 | Rats\n4 | Bats\n", NULL, "Line 4" },
};

static const Case columns[] = {
  { "2D6\tReaction\n2-5\tHostile\n6+\tWary", "2-5 | Hostile\n6+ | Wary\n", "2d6" },
  { "2d6 | Move\n6- | Miss\n7+ | Hit", "6- | Miss\n7+ | Hit\n", "2d6" },
  { "4dF\tLuck\n<0\tBad\n0\tNone\n≥+1\tGood", "<0 | Bad\n0 | None\n≥+1 | Good\n", "4df" },
  { "Roll\tItem\tPrice\n1\tRope\t2 gp\n2\tLamp\t", "1 | Rope, 2 gp\n2 | Lamp\n" },
  { "1\t\"Two\nlines, \"\"quoted\"\"\"\n2\t\"Odd\" one",
    "1 | Two lines, \"quoted\"\n2 | \"Odd\" one\n" },
  { "1\tRope\n2 Lamp\n3\tMap", "1 | Rope\n2 | Lamp\n3 | Map\n" },
  { "roll,result\n1-2,\"Rope, 50 ft\"\n3,Lamp", "1-2 | Rope, 50 ft\n3 | Lamp\n" },
  { "d2,Loot\n1,100 gold\n2,500 gold", "1 | 100 gold\n2 | 500 gold\n", "d2" },
  { "sep=;\nCaves;\n;\nd4;Find\n1-3;Moss, wet\n4.0;Ore\n;", "1-3 | Moss, wet\n4 | Ore\n", "d4" },
  { "Roll,Find\n1E+00,Moss\n2.0E+00,Ore", "1 | Moss\n2 | Ore\n" },
  { "Gem,Chance\nOpal,\nJade,", "Opal\nJade\n", NULL, "“Chance” is empty" },
  { "Find,d4\nMoss,1-3\nOre,4", "1-3 | Moss\n4 | Ore\n", "d4" },
  { "Min,Max,Find\n1,3,Moss\n4,4,Ore", "1–3 | Moss\n4 | Ore\n" },
  { "Monster\tNumber\td4\nRats\t2-8\t1-3\nBats\t1-4\t4", "1-3 | Rats, 2-8\n4 | Bats, 1-4\n", "d4" },
  { "d4\tName\td4\tName\n1\tAna\t3\tCy\n2\tBo\t4\tDi", "1 | Ana\n2 | Bo\n3 | Cy\n4 | Di\n", "d4" },
  { "1\tAna\t\t3\tCy\n2\tBo", "1 | Ana\n2 | Bo\n3 | Cy\n" },
  { "1,Ana,2,Bo\n3,Cy,4,Di", "1 | Ana\n3 | Cy\n2 | Bo\n4 | Di\n" },
  { "d3\t1\t2\t3\nName\tAna\tBo\tCy", "1 | Ana\n2 | Bo\n3 | Cy\n", "d3" },
  { "d2\tName\n1\tAna\nd2\tName\n2\tBo", "1 | Ana\n2 | Bo\n", "d2" },
  { "d4\tFind\tChance\n1-3\tMoss\t75%\n4\tOre\t25%", "1-3 | Moss\n4 | Ore\n", "d4", "“Chance”" },
  { "## Loot\n\n| d4 | Loot |\n|:--|---|\n| **1-3** | [Rope](a.html) |\n| 4 | [[Gems]] \\| ore |",
    "1-3 | Rope\n4 | [[Gems]] \\| ore\n", "d4" },
  { "d4 | Loot | Price\n--- | --- | ---\n1-3 | Rope | 1 gp\n4 | Ore | 2 gp",
    "1-3 | Rope, 1 gp\n4 | Ore, 2 gp\n", "d4" },
  { "┌──┬────┐\n│ 1 │ Ana │\n│ 2 │ Bo │\n└──┴────┘", "1 | Ana\n2 | Bo\n" },
  { "| Name | Job |\n|---|---|\n| Ana | Smith |", "Ana, Smith\n" },
  { "Curse,Duration\n\"Hiccups, loud\",1 day\n\"Say \"\"moo\"\"\",1 hour",
    "Hiccups, loud, 1 day\nSay \"moo\", 1 hour\n" },
  { "Mishap,Harm\nTrip,Low\nSnap,High", "Trip, Low\nSnap, High\n", NULL, "taken as a heading" },
  { "Ana\tSmith\nBo\tBaker", "Ana, Smith\nBo, Baker\n", NULL, "delete it if it is a heading" },
  { "Item,Price\nRope,5\nLamp,20", "x1 | Rope, 5\nx1 | Lamp, 20\n", NULL, "“Price” was kept" },
  { "Item\tChance\nRope\tOften\nLamp\tRarely", "Rope, Often\nLamp, Rarely\n", NULL, "“Chance”" },
};

static const Case weighted[] = {
  { "75%\tCommon\n25%\tRare", "x75 | Common\nx25 | Rare\n" },
  { "Item;Peso\nCorda;3\nEspada, curta;1", "x3 | Corda\nx1 | Espada, curta\n" },
  { "Gem\tChance\nOpal\t62.5%\nJade\t37.5%", "x625 | Opal\nx375 | Jade\n" },
  { "Gema;Chance (%)\nOpala;62,5\nJade;37,5", "x625 | Opala\nx375 | Jade\n" },
  { "Gem\tChance\nOpal\t99.875%\nJade\t0.125%", "x99875 | Opal\nx125 | Jade\n" },
  { "Probability,Gem\n0.75,Opal\n2.5e-1,Jade", "x75 | Opal\nx25 | Jade\n" },
  { "Gem\tOdds\nOpal\t1/2\nJade\t1/3\nRuby\t1 in 6", "x3 | Opal\nx2 | Jade\nx1 | Ruby\n" },
  { "Gem\tChance\nOpal\t50%\nJade\t0.25\nRuby\t1/4", "x200 | Opal\nx100 | Jade\nx100 | Ruby\n" },
  { "Gem\tWeight\nOpal\t2,000\nJade\t5", "x2000 | Opal\nx5 | Jade\n" },
  { "Gem;Peso\nOpal;2.000\nJade;1.234,5", "x20000 | Opal\nx12345 | Jade\n" },
  { "Gem\tWeight\nOpal\t2\xc2\xa0"
    "500\nJade\t0",
    "x2500 | Opal\nx0 | Jade\n" },
  { "Gem\tWeight\nOpal\t1.125\nJade\t0.5", "x1125 | Opal\nx500 | Jade\n" },
  { "Gem\tWeight\nOpal\t1.125\nJade\t2", "x1125 | Opal\nx2 | Jade\n", NULL, "as thousands" },
  { "Gem\tWeight\nOpal\t1\nJade\t2", "x1 | Opal\nx2 | Jade\n" },
  { "Gem,Chance\nOpal,0.666666666666667\nJade,0.333333333333333",
    "x66666667 | Opal\nx33333333 | Jade\n", NULL, "rounded" },
  { "Gem\tChance\nOpal\t60%\nJade\t30%", "x60 | Opal\nx30 | Jade\n", NULL, "add up to 90%" },
  { "Gem,Weight\nOpal,3\nJade,1\nTotal,4", "x3 | Opal\nx1 | Jade\n", NULL, "Line 4" },
  { "Gem,Weight\nOpal,3\nJade,1\n,4", "x3 | Opal\nx1 | Jade\n", NULL, "Line 4" },
  { "Gem,Chance\n,(%)\nOpal,７５．５\nJade,24.5", "x755 | Opal\nx245 | Jade\n", NULL, "Line 2" },
  { "#,Gem,Weight\n1,Opal,3\n2,Jade,1", "x3 | Opal\nx1 | Jade\n", NULL, "“#” was left out" },
  { "Gem,Weight,Gem,Weight\nOpal,3,Ruby,2\nJade,1,,", "x3 | Opal\nx1 | Jade\nx2 | Ruby\n" },
  { "Gem     Weight\nFire opal    3\nJade    1", "x3 | Fire opal\nx1 | Jade\n" },
  { "Opal (87,5%)\nJade: 12,5%", "x875 | Opal\nx125 | Jade\n" },
  { "87,5% Opala\n12,5% Jade", "x875 | Opala\nx125 | Jade\n" },
  { "5\tCommon\n2\tRare", "x5 | Common\nx2 | Rare\n", NULL, "taken as weights" },
  { "Common\t5\nRare\t2", "x5 | Common\nx2 | Rare\n", NULL, "taken as weights" },
};

static const Case typed[] = {
  { "plain\nx3 | this | that", "x1 | plain\nx3 | this \\| that\n" },
  { "x1 | 1 sword\nx1 | 2 daggers", "x1 | 1 sword\nx1 | 2 daggers\n" },
  { "x2 | 1\nx1 | 2", "x2 | 1\nx1 | 2\n" },
  { "1 | 50%\n2 | 50%", "1 | 50%\n2 | 50%\n" },
  { "1-3 | **a**\nx2 | b\nx1 | Total", "1-3 | **a**\nx2 | b\nx1 | Total\n" },
  { "1 | a\n2 |", "1 | a\n2 | —\n" },
  { "1 | a", "1 | a\n" },
};

/* These keep the table from rolling. */
static const Case faulty[] = {
  { "1 Ana\nBo\n3 Cy\n4 Di", "1 | Ana\n? | Bo\n3 | Cy\n4 | Di\n", NULL, "Line 2, “Bo”" },
  { "d6\n1-3 Ana\n4-5 Bo\nCy", "1-3 | Ana\n4-5 | Bo\n? | Cy\n", "d6", "Line 4" },
  { "d6,Name\n3-Jan,Ana\n4,Bo\n5,Cy", "? | Ana\n4 | Bo\n5 | Cy\n", "d6", "Line 2, “3-Jan,Ana”" },
  { "d6,Name\n3-Jan,Ana\n6-Apr,Bo", "3-Jan, Ana\n6-Apr, Bo\n", NULL, "“d6” needs ranges" },
  { "1 | a\n\n3 | c", "1 | a\n3 | c\n", NULL, "Line 3: No row covers 2" },
  { "1-3 Ana\n3-4 Bo", "1-3 | Ana\n3-4 | Bo\n", NULL, "Line 2: More than one row covers 3" },
  { "Gem,Weight\nOpal,n/a\nJade,1", "? | Opal\nx1 | Jade\n", NULL, "Line 2" },
  { "Gem,Weight\nOpal,2\nJade,", "x2 | Opal\n? | Jade\n", NULL, "Line 3" },
  { "Gem,Weight\nOpal,-2\nJade,1", "? | Opal\nx1 | Jade\n", NULL, "Line 2" },
  { "Gem,Weight\nOpal,1,000\nJade,1", "? | Opal, 000\nx1 | Jade\n", NULL, "Line 2" },
  { "Gem\tChance\nOpal\t50%\nJade\t40%\nRuby\t3", "x50 | Opal\nx40 | Jade\n? | Ruby\n", NULL,
    "Line 4" },
};

static char *
join (GPtrArray *remarks)
{
  g_ptr_array_add (remarks, NULL);
  return g_strjoinv ("\n", (GStrv)remarks->pdata);
}

static void
check (const Case *cases, gsize n_cases, gboolean are_faulty)
{
  for (const Case *c = cases; c < cases + n_cases; c++)
    {
      g_autoptr (AleaTableText) table = alea_table_from_text (c->pasted, NULL, NULL);
      g_autoptr (AleaTableText) again = alea_table_from_text (c->rows, c->dice, NULL);
      g_autofree char *rows = alea_table_to_text (table->rows);
      g_autofree char *rows_again = alea_table_to_text (again->rows);
      g_autofree char *faults = join (table->faults);
      g_autofree char *notes = join (table->notes);
      const char *said = are_faulty ? faults : notes;

      if (!g_str_equal (rows, c->rows) || !g_str_equal (rows_again, c->rows) ||
          g_strcmp0 (table->dice, c->dice) != 0 || (!are_faulty && faults[0] != '\0') ||
          (c->remark ? strstr (said, c->remark) == NULL : said[0] != '\0'))
        {
          g_test_message ("%s\nwas read as\n%sthen as\n%swith dice %s, faults “%s” and notes “%s”",
                          c->pasted, rows, rows_again, table->dice ? table->dice : "of its own",
                          faults, notes);
          g_test_fail ();
        }
    }
}

static void
test_forms (void)
{
  check (lists, G_N_ELEMENTS (lists), FALSE);
  check (numbered, G_N_ELEMENTS (numbered), FALSE);
  check (columns, G_N_ELEMENTS (columns), FALSE);
  check (weighted, G_N_ELEMENTS (weighted), FALSE);
  check (typed, G_N_ELEMENTS (typed), FALSE);
}

static void
test_faults (void)
{
  check (faulty, G_N_ELEMENTS (faulty), TRUE);
}

static void
test_titles (void)
{
  static const char *const titles[][2] = {
    { "**Table 3-1: Bird Calls**\n\n| d2 | Call |\n|-|-|\n| 1 | Caw |\n| 2 | Hoot |",
      "Bird Calls" },
    { "Swamp (2d2)\n2-3 Fog\n4 Flies", "Swamp" },
    { "d2 Omen\n1 Crow\n2 Comet", "Omen" },
    { "d2,Omen\n1,Crow\n2,Comet", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    {
      g_autoptr (AleaTableText) table = alea_table_from_text (titles[i][0], NULL, NULL);

      g_assert_cmpstr (table->title, ==, titles[i][1]);
    }
}

static void
test_limit (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (AleaTableText) table = NULL;
  g_autoptr (GError) error = NULL;

  for (guint i = 1; i <= ALEA_TABLE_MAX_ROWS; i++)
    g_string_append_printf (text, "%u. Row\n", i);
  table = alea_table_from_text (text->str, NULL, NULL);
  g_assert_cmpuint (table->rows->len, ==, ALEA_TABLE_MAX_ROWS);

  g_string_append_printf (text, "%d. Row\n", ALEA_TABLE_MAX_ROWS + 1);
  g_assert_null (alea_table_from_text (text->str, NULL, &error));
  g_assert_error (error, ALEA_ERROR, ALEA_ERROR_LIMIT);
}

/* A replacement that looks at the whole line for each match would take minutes. */
static void
test_long_lines (void)
{
  static const char *const pieces[] = { "\"\"", "**é", "__a`", "│a", "\x1b[0ma" };

  for (gsize i = 0; i < G_N_ELEMENTS (pieces); i++)
    {
      g_autoptr (GString) text = g_string_new ("1. a");
      g_autoptr (AleaTableText) table = NULL;

      while (text->len < ALEA_TABLE_MAX_TEXT_SIZE - 100)
        g_string_append (text, pieces[i]);
      table = alea_table_from_text (g_string_append (text, "\n2. b\n3. c")->str, NULL, NULL);
      g_assert_cmpuint (table->rows->len, ==, 3);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table-text/forms", test_forms);
  g_test_add_func ("/table-text/faults", test_faults);
  g_test_add_func ("/table-text/titles", test_titles);
  g_test_add_func ("/table-text/limit", test_limit);
  g_test_add_func ("/table-text/long-lines", test_long_lines);
  return g_test_run ();
}
