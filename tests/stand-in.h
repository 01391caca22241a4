/* Runs stand_in.py, the only webhook that a test may ever use. */

#pragma once

#include <gio/gio.h>

#include "share/channel.h"
#include "json/reader.h"

typedef struct
{
  GSubprocess *process;
  GDataInputStream *output;
  JsonNode *state;
  AleaAddress *address;
} StandIn;

static inline char *
stand_in_read_line (StandIn *server)
{
  char *line = g_data_input_stream_read_line (server->output, NULL, NULL, NULL);

  g_assert_nonnull (line);
  return line;
}

static inline void
stand_in_start (StandIn *server)
{
  g_autofree char *url = NULL;

  server->process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                        "python3", g_test_get_filename (G_TEST_DIST, "stand_in.py", NULL), NULL);
  server->output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (server->process));
  server->address = alea_address_parse (url = stand_in_read_line (server), NULL);
  g_assert_true (server->address->is_loopback);
}

static inline void
stand_in_tell (StandIn *server, const char *order)
{
  g_autofree char *line = NULL;

  g_assert_true (g_output_stream_printf (g_subprocess_get_stdin_pipe (server->process), NULL, NULL,
                                         NULL, "%s\n", order));
  line = stand_in_read_line (server);
  g_clear_pointer (&server->state, json_node_unref);
  server->state = alea_json_parse (line, strlen (line), NULL);
}

/* Valid until the next call. */
static inline const char *
stand_in_get (StandIn *server, const char *name)
{
  stand_in_tell (server, "");
  return json_object_get_string_member (json_node_get_object (server->state), name);
}

/* Runs the main loop, which nothing wakes when only the server has changed. */
static inline void
stand_in_wait_for (StandIn *server, const char *name, const char *value)
{
  while (!g_str_equal (stand_in_get (server, name), value))
    g_main_context_iteration (NULL, FALSE);
}

/* Fails if any rule was broken. */
static inline void
stand_in_stop (StandIn *server)
{
  g_assert_cmpstr (stand_in_get (server, "faults"), ==, "");
  g_output_stream_close (g_subprocess_get_stdin_pipe (server->process), NULL, NULL);
  g_subprocess_wait (server->process, NULL, NULL);
  g_object_unref (server->output);
  g_object_unref (server->process);
  json_node_unref (server->state);
  alea_address_free (server->address);
}
