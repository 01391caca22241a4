/* The game is published in Portuguese, so its own terms are not translated. */

#include "sheet/templates/builder.h"

static const AleaTrait attributes[] = {
  { "for", "Força" },        { "des", "Destreza" },  { "con", "Constituição" },
  { "int", "Inteligência" }, { "sab", "Sabedoria" }, { "car", "Carisma" },
};

static const AleaTrait saves[] = {
  { "fortitude", "Fortitude", "con" },
  { "reflexos", "Reflexos", "des" },
  { "vontade", "Vontade", "sab" },
};

static const AleaTrait skills[] = {
  { "acrobacia", "Acrobacia", "des" },
  { "adestramento", "Adestramento", "car" },
  { "atletismo", "Atletismo", "for" },
  { "atuacao", "Atuação", "car" },
  { "cavalgar", "Cavalgar", "des" },
  { "conhecimento", "Conhecimento", "int" },
  { "cura", "Cura", "sab" },
  { "diplomacia", "Diplomacia", "car" },
  { "enganacao", "Enganação", "car" },
  { "furtividade", "Furtividade", "des" },
  { "guerra", "Guerra", "int" },
  { "iniciativa", "Iniciativa", "des" },
  { "intimidacao", "Intimidação", "car" },
  { "intuicao", "Intuição", "sab" },
  { "investigacao", "Investigação", "int" },
  { "jogatina", "Jogatina", "car" },
  { "ladinagem", "Ladinagem", "des" },
  { "luta", "Luta", "for" },
  { "misticismo", "Misticismo", "int" },
  { "nobreza", "Nobreza", "int" },
  { "oficio", "Ofício", "int" },
  { "percepcao", "Percepção", "sab" },
  { "pilotagem", "Pilotagem", "des" },
  { "pontaria", "Pontaria", "des" },
  { "religiao", "Religião", "sab" },
  { "sobrevivencia", "Sobrevivência", "sab" },
};

static void
build_skill (AleaSheet *sheet, const char *group, const AleaTrait *skill, AleaActionKind kind)
{
  static const char *const ranks[] = { N_ ("Untrained"), N_ ("Trained"), NULL };

  alea_build_rank (sheet, group, skill->name, skill->title, ranks);
  alea_build_action (sheet, group, skill->title, kind, "1d20+floor(@nivel/2)+@%s+@%s*@treino",
                     skill->basis, skill->name);
}

void
alea_build_tormenta20 (AleaSheet *sheet)
{
  alea_build_value (sheet, _ ("Basics"), "nivel", "Nível", "1");
  alea_build_value (sheet, _ ("Basics"), "pv", "Pontos de vida", "20");
  alea_build_value (sheet, _ ("Basics"), "pm", "Pontos de mana", "3");
  alea_build_counter (sheet, "Pontos de vida", "@pv", ALEA_REST_LONG)->min = -999;
  alea_build_counter (sheet, "Pontos de mana", "@pm", ALEA_REST_LONG);

  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    alea_build_value (sheet, _ ("Attributes"), attributes[i].name, attributes[i].title, "+0")
        ->is_shown = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (saves); i++)
    build_skill (sheet, _ ("Saves"), &saves[i], ALEA_KIND_SAVE);
  for (gsize i = 0; i < G_N_ELEMENTS (skills); i++)
    build_skill (sheet, _ ("Skills"), &skills[i], ALEA_KIND_CHECK);
  for (gsize i = 0; i < G_N_ELEMENTS (attributes); i++)
    alea_build_action (sheet, _ ("Attributes"), attributes[i].title, ALEA_KIND_CHECK, "1d20+@%s",
                       attributes[i].name);

  alea_build_value (sheet, _ ("Derived"), "treino", "Bônus de treinamento",
                    "+2+2*min(2,floor((@nivel+1)/8))");
}
