#include "app/tray/scene.h"

#include "app/tray/solid-painter.h"

#define RGB(hex)                                                                                   \
  ((AleaRgb){ ((hex) >> 16) / 255.0, ((hex) >> 8 & 0xff) / 255.0, ((hex)&0xff) / 255.0 })
#define USUAL_COLOR RGB (0x3d7fe8)
#define FADED_COLOR RGB (0x474b60)

/* In pixels, between the walls and the tray's edge. */
#define RIM 6

/* In seconds: for a die to take the look of its marks, and for a crit's flash to die down. */
#define REVEAL_TIME 0.22
#define FLASH_TIME 0.6
#define GLOW_REACH 1.9

#define MOST_POLISHED_DICE 10

/* A die's picture at one moment. */
typedef struct
{
  AleaSolidLook look;
  /* In pixels: where it is over the floor, and a unit of length. */
  double x, y, scale;
  double lift;
  /* From 0 to 1 as the flash of a crit runs its course. */
  double flash;
} Sprite;

typedef struct
{
  AleaRgb color;
  double reveal_time;
  /* Kept while the sprite stays the same, so that GTK redraws only the dice that move. */
  Sprite sprite;
  GskRenderNode *ground;
  GskRenderNode *body;
} Actor;

struct AleaScene
{
  AleaHandful *handful;
  AleaThrow *throw;
  const AleaNumerals *numerals;
  /* The floor, in units of length. */
  double width;
  double height;
  /* How much smaller than at best the dice had to be. */
  double shrinkage;
  AleaToss tosses[ALEA_MAX_THROWN_DICE];
  Actor actors[ALEA_MAX_THROWN_DICE];
};

static double
find_inner (int size)
{
  return MAX (size - 2 * RIM, 1);
}

guint
alea_scene_find_capacity (int width, int height)
{
  return alea_throw_find_capacity (find_inner (width), find_inner (height));
}

static AleaRgb
parse_color (const char *name, AleaRgb otherwise)
{
  GdkRGBA color;

  if (name == NULL || !gdk_rgba_parse (&color, name))
    return otherwise;
  return (AleaRgb){ (double)color.red, (double)color.green, (double)color.blue };
}

static double
find_best_scale (const AleaScene *self, int width, int height)
{
  return alea_throw_find_scale (find_inner (width), find_inner (height), self->tosses,
                                self->handful->dice->len);
}

AleaScene *
alea_scene_new (AleaHandful *handful, const char *color, const AleaNumerals *numerals, int width,
                int height, guint32 seed)
{
  AleaScene *self = g_new0 (AleaScene, 1);
  guint n_dice = handful->dice->len;

  self->handful = handful;
  self->numerals = numerals;
  for (guint i = 0; i < n_dice; i++)
    {
      const AleaHandfulDie *die = alea_handful_die (handful, i);

      self->tosses[i] = (AleaToss){ die->numbering.solid, die->numbering.side, die->wave };
    }

  self->throw =
      alea_throw_new (self->tosses, n_dice, find_inner (width), find_inner (height), seed);
  self->width = find_inner (width) / alea_throw_get_scale (self->throw);
  self->height = find_inner (height) / alea_throw_get_scale (self->throw);
  self->shrinkage = alea_throw_get_scale (self->throw) / find_best_scale (self, width, height);

  for (guint i = 0; i < n_dice; i++)
    {
      const AleaHandfulDie *die = alea_handful_die (handful, i);
      gboolean leads_on = (die->marks & (ALEA_MARK_EXPLODED | ALEA_MARK_REROLLED)) != 0;
      Actor *actor = &self->actors[i];

      actor->color = parse_color (die->color, parse_color (color, USUAL_COLOR));
      if (die->is_tens)
        actor->color = alea_vec_scale (actor->color, 0.68);
      actor->reveal_time =
          alea_throw_get_wave_end (self->throw, leads_on ? die->wave : ALEA_MAX_WAVES - 1);
    }
  return self;
}

static void
forget_nodes (Actor *actor)
{
  g_clear_pointer (&actor->ground, gsk_render_node_unref);
  g_clear_pointer (&actor->body, gsk_render_node_unref);
}

void
alea_scene_free (AleaScene *self)
{
  for (guint i = 0; i < self->handful->dice->len; i++)
    forget_nodes (&self->actors[i]);
  alea_handful_free (self->handful);
  alea_throw_free (self->throw);
  g_free (self);
}

const AleaHandful *
alea_scene_get_handful (const AleaScene *self)
{
  return self->handful;
}

const AleaThrow *
alea_scene_get_throw (const AleaScene *self)
{
  return self->throw;
}

double
alea_scene_get_duration (const AleaScene *self)
{
  return alea_throw_get_duration (self->throw) +
         (alea_handful_find_crit (self->handful) ? FLASH_TIME : REVEAL_TIME);
}

static double
find_scale (const AleaScene *self, int width, int height)
{
  return MIN (find_inner (width) / self->width, find_inner (height) / self->height);
}

gboolean
alea_scene_suits (const AleaScene *self, int width, int height)
{
  guint n_dice = self->handful->dice->len;
  double best = find_best_scale (self, width, height) * self->shrinkage;
  double ratio = find_scale (self, width, height) / best;

  return ratio > 0.75 && ratio < 1.33 && n_dice <= alea_scene_find_capacity (width, height);
}

/* The colours of the cards. */
static AleaRgb
find_mark_color (AleaMarks marks, AleaRgb otherwise)
{
  if (marks & ALEA_MARK_CRIT_SUCCESS)
    return RGB (0x1fad66);
  if (marks & ALEA_MARK_CRIT_FAILURE)
    return RGB (0xe0242f);
  return marks & ALEA_MARK_EXPLODED ? RGB (0xffc233) : otherwise;
}

static gboolean
find_sprite (const AleaScene *self, guint index, double time, int width, int height, Sprite *sprite)
{
  const AleaHandfulDie *die = alea_handful_die (self->handful, index);
  const Actor *actor = &self->actors[index];
  double landed = alea_throw_get_wave_end (self->throw, die->wave);
  double stopped = alea_throw_get_duration (self->throw);
  double revealed = alea_ease (actor->reveal_time, actor->reveal_time + REVEAL_TIME, time);
  AleaSolidLook *look = &sprite->look;
  AleaPose pose;

  if (!alea_throw_get_pose (self->throw, index, time, &pose))
    return FALSE;

  *sprite = (Sprite){
    .look = { &die->numbering, pose.turn, 2 * pose.position.x / self->width - 1, actor->color,
              alea_ease (landed - REVEAL_TIME, landed, time),
              .is_plain = self->handful->dice->len > MOST_POLISHED_DICE },
    .x = RIM + find_inner (width) * pose.position.x / self->width,
    .y = RIM + find_inner (height) * (1 - pose.position.y / self->height),
    .scale = find_scale (self, width, height),
    .lift = MAX (pose.position.z - die->numbering.solid->rest_height, 0),
  };

  if (die->marks & ALEA_MARK_REROLLED)
    look->dimming = revealed;
  else if (die->marks & (ALEA_MARK_DROPPED | ALEA_MARK_SIZING))
    look->dimming = alea_ease (stopped, stopped + REVEAL_TIME, time);

  if (die->color == NULL)
    look->color = alea_rgb_mix (look->color, find_mark_color (die->marks, look->color), revealed);
  look->color = alea_rgb_mix (look->color, FADED_COLOR, 0.9 * look->dimming);

  if (die->marks & (ALEA_MARK_CRIT_SUCCESS | ALEA_MARK_CRIT_FAILURE))
    sprite->flash = CLAMP ((time - actor->reveal_time) / FLASH_TIME, 0, 1);
  else if (die->marks & (ALEA_MARK_EXPLODED | ALEA_MARK_SUCCESS | ALEA_MARK_FAILURE))
    sprite->flash = revealed;
  return TRUE;
}

static void
fill_radially (cairo_t *cr, AleaRgb color, double reach, double opacity)
{
  cairo_pattern_t *glow = cairo_pattern_create_radial (0, 0, 0.5, 0, 0, reach);

  for (guint i = 0; i <= 4; i++)
    cairo_pattern_add_color_stop_rgba (glow, i / 4.0, color.x, color.y, color.z,
                                       opacity * pow (1 - i / 4.0, 2));
  cairo_set_source (cr, glow);
  cairo_fill (cr);
  cairo_pattern_destroy (glow);
}

/* A critical success also has rays, so that colour is not the only sign. */
static void
paint_glow (cairo_t *cr, AleaMarks marks, double flash, double opacity)
{
  gboolean is_crit = (marks & (ALEA_MARK_CRIT_SUCCESS | ALEA_MARK_CRIT_FAILURE)) != 0;
  double grown = 1 - pow (1 - flash, 3);
  double reach = 1 + ((is_crit ? GLOW_REACH : 1.45) - 1) * grown;
  AleaRgb color =
      find_mark_color (marks, marks & ALEA_MARK_FAILURE ? RGB (0xff6151) : RGB (0xb5d6ff));

  cairo_arc (cr, 0, 0, reach, 0, 2 * G_PI);
  fill_radially (cr, color, reach, opacity * grown * (is_crit ? 1 : 0.7));

  color = alea_rgb_mix (color, RGB (0xffffff), 0.4);
  if (marks & ALEA_MARK_CRIT_SUCCESS)
    {
      for (guint i = 0; i < 32; i++)
        {
          double angle = G_PI * i / 16 + 0.4 * grown;
          double length = i % 2 == 1 ? 0.6 : reach * (i % 4 == 0 ? 1 : 0.76);

          cairo_line_to (cr, length * cos (angle), length * sin (angle));
        }
      fill_radially (cr, color, reach * 1.15, 0.8 * opacity * grown);
    }

  if (is_crit && flash < 1)
    {
      cairo_arc (cr, 0, 0, 0.8 + (GLOW_REACH - 0.85) * grown, 0, 2 * G_PI);
      cairo_set_line_width (cr, 0.1 * (1 - flash));
      cairo_set_source_rgba (cr, color.x, color.y, color.z, opacity * (1 - flash));
      cairo_stroke (cr);
    }
}

/* Starts to draw into a new @node, which spans @reach units around a point in pixels. */
static cairo_t *
begin_node (GskRenderNode **node, double x, double y, double scale, double reach)
{
  float half = (float)ceil (reach * scale) + 1;
  cairo_t *cr;

  *node = gsk_cairo_node_new (
      &GRAPHENE_RECT_INIT ((float)round (x) - half, (float)round (y) - half, 2 * half, 2 * half));
  cr = gsk_cairo_node_get_draw_context (*node);
  cairo_set_tolerance (cr, 0.2);
  cairo_translate (cr, x, y);
  cairo_scale (cr, scale, scale);
  return cr;
}

static void
make_nodes (Actor *actor, AleaMarks marks, const AleaNumerals *numerals)
{
  const Sprite *sprite = &actor->sprite;
  const AleaSolid *solid = sprite->look.numbering->solid;
  double drop = 0.13 + 0.16 * sprite->lift;
  gboolean glows = sprite->flash > 0 && sprite->look.dimming < 1;
  cairo_t *cr;

  cr = begin_node (&actor->ground, sprite->x, sprite->y, sprite->scale,
                   MAX (alea_shadow_reach (solid, sprite->lift) + drop, glows ? GLOW_REACH : 0));
  cairo_translate (cr, 0.6 * drop, drop);
  alea_paint_shadow (cr, &sprite->look, sprite->lift);
  cairo_translate (cr, -0.6 * drop, -drop);
  if (glows)
    paint_glow (cr, marks, sprite->flash, 1 - sprite->look.dimming);
  cairo_destroy (cr);

  /* A die in the air is nearer to the viewer. */
  cr = begin_node (&actor->body, sprite->x, sprite->y - 0.1 * sprite->lift * sprite->scale,
                   sprite->scale * (1 + 0.09 * sprite->lift), solid->radius);
  alea_paint_solid (cr, &sprite->look, numerals);
  cairo_destroy (cr);
}

static gboolean
is_same_sprite (const Sprite *a, const Sprite *b)
{
  return a->x == b->x && a->y == b->y && a->scale == b->scale && a->lift == b->lift &&
         a->flash == b->flash && a->look.emphasis == b->look.emphasis &&
         a->look.dimming == b->look.dimming && a->look.turn.w == b->look.turn.w;
}

void
alea_scene_snapshot (AleaScene *self, GtkSnapshot *snapshot, double time, int width, int height)
{
  const Actor *from_below[ALEA_MAX_THROWN_DICE];
  guint n_shown = 0;

  for (guint i = 0; i < self->handful->dice->len; i++)
    {
      Actor *actor = &self->actors[i];
      guint place = n_shown;
      Sprite sprite;

      if (!find_sprite (self, i, time, width, height, &sprite))
        continue;

      if (actor->body == NULL || !is_same_sprite (&sprite, &actor->sprite))
        {
          forget_nodes (actor);
          actor->sprite = sprite;
          make_nodes (actor, alea_handful_die (self->handful, i)->marks, self->numerals);
        }

      for (; place > 0 && from_below[place - 1]->sprite.lift > sprite.lift; place--)
        from_below[place] = from_below[place - 1];
      from_below[place] = actor;
      n_shown++;
      gtk_snapshot_append_node (snapshot, actor->ground);
    }

  for (guint i = 0; i < n_shown; i++)
    gtk_snapshot_append_node (snapshot, from_below[i]->body);
}

void
alea_snapshot_empty_tray (GtkSnapshot *snapshot, int width, int height)
{
  double scale = MIN (MIN (width, height) / 3.6, 64);
  GskRenderNode *node;
  cairo_t *cr = begin_node (&node, width / 2.0, height / 2.0, MAX (scale, 1), 1.1);

  alea_trace_emblem (cr);
  cairo_set_line_width (cr, 0.045);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_source_rgba (cr, 0.75, 0.8, 1, 0.14);
  cairo_stroke (cr);
  cairo_destroy (cr);
  gtk_snapshot_append_node (snapshot, node);
  gsk_render_node_unref (node);
}
