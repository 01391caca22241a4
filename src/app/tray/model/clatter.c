#include "app/tray/model/clatter.h"

/* A tone is cut off after this many times its decay, at under a five-hundredth of its start. */
#define DECAYS 6.5
#define LONGEST_IMPACT 0.6
#define LONGEST_CUE 1.6
#define VOLUME 0.7

/* One way in which a struck thing rings: hertz, seconds to fall to 1/e, and loudness. */
typedef struct
{
  double pitch;
  double decay;
  double level;
} Mode;

#define N_MODES 5

/* Felt thuds, the wooden rim knocks, and resin on resin clicks. */
static const Mode impact_modes[][N_MODES] = {
  [ALEA_IMPACT_FLOOR] = { { 190, 0.016, 0.5 },
                          { 470, 0.010, 0.45 },
                          { 1150, 0.005, 0.4 },
                          { 2300, 0.003, 0.3 },
                          { 3900, 0.002, 0.15 } },
  [ALEA_IMPACT_WALL] = { { 340, 0.018, 0.45 },
                         { 820, 0.012, 0.55 },
                         { 1480, 0.008, 0.45 },
                         { 2700, 0.004, 0.3 },
                         { 4600, 0.002, 0.2 } },
  [ALEA_IMPACT_DIE] = { { 1700, 0.003, 0.3 },
                        { 2900, 0.005, 0.55 },
                        { 4300, 0.004, 0.5 },
                        { 6100, 0.003, 0.35 },
                        { 8400, 0.002, 0.2 } },
};

static const Mode coin_modes[N_MODES] = {
  { 420, 0.008, 0.3 },  { 2650, 0.08, 0.25 }, { 4480, 0.06, 0.25 },
  { 6200, 0.04, 0.15 }, { 9100, 0.02, 0.1 },
};

typedef struct
{
  float *samples;
  gsize n_frames;
} Mix;

AleaClatter *
alea_clatter_new (const GArray *impacts, AleaCue cue, double cue_time)
{
  AleaClatter *self = g_new (AleaClatter, 1);

  *self = (AleaClatter){ g_array_new (FALSE, FALSE, sizeof (AleaImpact)), cue, cue_time };
  if (impacts != NULL)
    g_array_append_vals (self->impacts, impacts->data, impacts->len);
  return self;
}

AleaClatter *
alea_clatter_new_landing (guint n_dice, AleaCue cue)
{
  static const AleaImpact impacts[] = {
    { 0.01, ALEA_IMPACT_FLOOR, ALEA_SOLID_D20, 0.8, 0.45 },
    { 0.09, ALEA_IMPACT_FLOOR, ALEA_SOLID_D20, 0.35, 0.55 },
    { 0.11, ALEA_IMPACT_DIE, ALEA_SOLID_D6, 0.4, 0.4 },
    { 0.15, ALEA_IMPACT_FLOOR, ALEA_SOLID_D6, 0.3, 0.6 },
    { 0.18, ALEA_IMPACT_DIE, ALEA_SOLID_D8, 0.2, 0.5 },
  };
  AleaClatter *self = alea_clatter_new (NULL, cue, 0.16);

  g_array_append_vals (self->impacts, impacts, MIN (n_dice + 1, G_N_ELEMENTS (impacts)));
  return self;
}

void
alea_clatter_free (AleaClatter *self)
{
  g_array_unref (self->impacts);
  g_free (self);
}

/* A fading sine wave, of which each sample follows from the two before. */
static void
add_tone (Mix *mix, double time, double place, Mode mode)
{
  gsize first = (gsize)(time * ALEA_SAMPLE_RATE);
  gsize end = MIN (first + (gsize)(mode.decay * DECAYS * ALEA_SAMPLE_RATE), mix->n_frames);
  double turn = 2 * G_PI * mode.pitch / ALEA_SAMPLE_RATE;
  double kept = exp (-1 / (mode.decay * ALEA_SAMPLE_RATE));
  double feedback = 2 * kept * cos (turn);
  double pan = G_PI_2 * (0.2 + 0.6 * place);
  double left = cos (pan);
  double right = sin (pan);
  double now = 0;
  double next = mode.level * kept * sin (turn);

  for (gsize i = first; i < end; i++)
    {
      double after = feedback * next - kept * kept * now;

      mix->samples[2 * i] += (float)(now * left);
      mix->samples[2 * i + 1] += (float)(now * right);
      now = next;
      next = after;
    }
}

/* No two blows strike the same spot, and a harder one is brighter. */
static void
add_impact (Mix *mix, const AleaImpact *impact, double level, GRand *rand)
{
  gboolean is_coin = impact->solid == ALEA_SOLID_COIN;
  const Mode *modes = is_coin ? coin_modes : impact_modes[impact->kind];
  double spread = is_coin ? 0.004 : 0.14;

  level *= pow (impact->strength, 0.8);
  for (guint i = 0; i < N_MODES; i++)
    {
      Mode mode = modes[i];

      mode.pitch *= 1 + g_rand_double_range (rand, -spread, spread);
      mode.level *= level * g_rand_double_range (rand, 0.6, 1.2);
      add_tone (mix, impact->time, impact->place, mode);
      level *= 0.85 + 0.15 * impact->strength;
    }
}

/* A bright rising arpeggio, or two dull notes that fall by a tritone. */
static void
add_cue (Mix *mix, AleaCue cue, double time)
{
  static const double rising[] = { 783.99, 987.77, 1174.66, 1567.98 };
  static const double falling[] = { 311.13, 220 };
  gboolean rises = cue == ALEA_CUE_TRIUMPH;
  guint n_notes = rises ? G_N_ELEMENTS (rising) : G_N_ELEMENTS (falling);

  for (guint note = 0; note < n_notes; note++)
    for (guint partial = 1; partial <= 3; partial++)
      add_tone (mix, time + note * (rises ? 0.065 : 0.17), 0.5,
                (Mode){ (rises ? rising[note] : falling[note]) * partial,
                        (note + 1 == n_notes ? 0.21 : 0.11) / partial,
                        (rises ? 0.22 : 0.3) / (partial * partial) });
}

GArray *
alea_clatter_render (const AleaClatter *self)
{
  const AleaImpact *impacts = (const AleaImpact *)self->impacts->data;
  guint n_impacts = self->impacts->len;
  double length = MAX (n_impacts > 0 ? impacts[n_impacts - 1].time + LONGEST_IMPACT : 0,
                       self->cue != ALEA_CUE_NONE ? self->cue_time + LONGEST_CUE : 0);
  guint n_samples = ALEA_N_CHANNELS * (guint)(length * ALEA_SAMPLE_RATE);
  g_autofree float *samples = g_new0 (float, n_samples);
  Mix mix = { samples, n_samples / ALEA_N_CHANNELS };
  g_autoptr (GRand) rand = g_rand_new_with_seed (n_impacts);
  GArray *out = g_array_sized_new (FALSE, FALSE, sizeof (gint16), n_samples);

  /* A handful is louder than one die, but not forty times. */
  for (guint i = 0; i < n_impacts; i++)
    add_impact (&mix, &impacts[i], 0.95 / pow (MAX (n_impacts / 16.0, 1), 0.33), rand);
  if (self->cue != ALEA_CUE_NONE)
    add_cue (&mix, self->cue, self->cue_time);

  g_array_set_size (out, n_samples);
  for (guint i = 0; i < n_samples; i++)
    g_array_index (out, gint16, i) = (gint16)(tanh ((double)samples[i]) * VOLUME * G_MAXINT16);
  return out;
}
