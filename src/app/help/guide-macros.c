#include <glib/gi18n.h>

#include "app/help/guide.h"

/* clang-format off */

const AleaGuideTopic alea_guide_roll20[] = {
  { N_ ("Rolls"),
    N_ ("Paste a macro as it is. In Roll20, > means “at least” and < means “at most”."),
    ALEA_GUIDE_EXAMPLES (
      { "/r 1d20+5 Stealth", N_ ("Words after the formula are its label") },
      { "/r 6d10>8f1", N_ ("Count dice of 8 or more, minus those that show 1") },
      { "/r 2d6ro1ro2+4", N_ ("Reroll a 1 or a 2, once") },
      { "/r {3d20+5}>15", N_ ("Add 5 to each die, and count those that reach 15") },
      { "/r 7d6mt3>4", N_ ("Count the sets of three alike that show 4 or more") },
      { "/gr 1d20+2", N_ ("A roll for the game master is secret") }) },
  { N_ ("Macros"),
    N_ ("A macro may have several lines. Its questions are asked together, and the answers are remembered."),
    ALEA_GUIDE_EXAMPLES (
      { "/em hits AC [[1d20+5]] for [[1d8+3]]", N_ ("Rolls inside a sentence") },
      { "/r 1d20+@{selected|str}", N_ ("An attribute is a value of your sheet") },
      { "/r ?{Dice|2}d6+?{Bonus|0}", N_ ("Ask for numbers; here they take their defaults") },
      { "/r ?{Roll|Normal,1d20|Best of two,2d20kh1}+5", N_ ("Ask for one of some options") },
      { "&{template:default} {{name=Longbow}} {{Attack=[[1d20+7]]}} {{Damage=[[1d8+4]]}}",
        N_ ("A template is a card of labeled rows") }) },
  { NULL },
};

const AleaGuideTopic alea_guide_foundry[] = {
  { N_ ("Rolls"),
    N_ ("Modifiers apply in the order written. Where a text could also be Alea’s own, its card offers to roll it as Foundry."),
    ALEA_GUIDE_EXAMPLES (
      { "/r 3d6x # Fire", N_ ("Each 6 adds a die; the label goes after #") },
      { "6d10x10cs>=8", N_ ("Add a die for each 10, then count those of 8 or more") },
      { "6d10cs>=7df1", N_ ("Count successes, and take 1 off for each 1") },
      { "/pr 2d6r<3+4", N_ ("Reroll a 1 or a 2, once; rr goes on until they are gone") },
      { "1d100ms<=55", N_ ("The margin by which the roll is under 55") },
      { "/gmr 1d20+2", N_ ("A roll for the game master is secret") }) },
  { N_ ("Macros"),
    N_ ("Alea rolls formulas and chat macros, but runs no scripts."),
    ALEA_GUIDE_EXAMPLES (
      { "/r 1d20+@abilities.str.mod", N_ ("An attribute is a value of your sheet") },
      { "It burns for [[/r 2d6]]{fire}", N_ ("Rolls inside a sentence") }) },
  { NULL },
};

const AleaGuideTopic alea_guide_avrae[] = {
  { N_ ("Rolls"),
    N_ ("Letters are in lower case, and a total loses its fraction."),
    ALEA_GUIDE_EXAMPLES (
      { "1d20+5 adv", N_ ("Roll the d20 twice and keep the higher; dis keeps the lower") },
      { "!r 1d20+2 Wisdom save", N_ ("Words after the formula are its label") },
      { "!r 4d6pl1", N_ ("Drop the lowest die") },
      { "!r 8d6mi2[fire]", N_ ("Count each die as at least 2") },
      { "!r (1d8+2, 2d6)kh1", N_ ("Keep the higher of two totals") },
      { "1d20+5>=15", N_ ("1 if the total reaches 15, otherwise 0") }) },
  { N_ ("Macros"),
    N_ ("Commands that need Avrae’s character, such as !attack, are buttons of a sheet here."),
    ALEA_GUIDE_EXAMPLES (
      { "!rr 3 1d20+4", N_ ("Roll three times, and add up the totals") },
      { "!rrr 4 1d20+2 13", N_ ("Roll four times, and count the totals that reach 13") },
      { "I shoot [[1d20+5 adv]] for [[1d8+3]]", N_ ("Rolls inside a sentence") }) },
  { NULL },
};
