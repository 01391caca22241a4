/* Only the parser is tried here, so no request is ever made. */

#include "share/address.h"

#define PATH "/api/webhooks/42/to-K_en"
#define BUILT "https://discord.com/api/v10/webhooks/42/to-K_en"

static void
test_accepted (void)
{
  static const char *const cases[][2] = {
    { "https://discord.com" PATH, BUILT },
    { "  HTTPS://Discord.com:443" PATH "/\r\n", BUILT },
    { "https://discordapp.com/api/v6/webhooks/42/to-K_en", BUILT },
    { "https://ptb.discord.com" PATH "/slack", BUILT },
    { "https://canary.discordapp.com" PATH "/github?wait=false#x", BUILT },
    { "https://discord.com" PATH "?wait=1&thread_id=7", BUILT "?thread_id=7" },
    { "http://127.0.0.1:81" PATH, "http://127.0.0.1:81/api/v10/webhooks/42/to-K_en" },
    { "http://[::1]:81" PATH, "http://[::1]:81/api/v10/webhooks/42/to-K_en" },
    { "http://localhost" PATH, "http://localhost/api/v10/webhooks/42/to-K_en" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AleaAddress) address = alea_address_parse (cases[i][0], NULL);
      g_autofree char *url = address ? alea_address_dup_url (address, NULL, NULL) : NULL;
      g_autofree char *shown = address ? alea_address_describe (address) : NULL;

      g_assert_cmpstr (url, ==, cases[i][1]);
      g_assert_false (g_pattern_match_simple ("*to-K_en*", shown));
    }
}

static void
test_refused (void)
{
  static const char *const texts[] = {
    "",
    "\xff",
    "discord.com" PATH,
    "http://discord.com" PATH,
    "https://discord.com:8443" PATH,
    "https://discord.com.example" PATH,
    "https://discord.com%0a" PATH,
    "https://not-discord.com" PATH,
    "https://cdn.discord.com" PATH,
    "https://discord.com@other.example" PATH,
    "https://user@discord.com" PATH,
    "https://other.example/discord.com" PATH,
    "https://127.0.0.1" PATH,
    "http://192.0.2.1" PATH,
    "http://127.0.0.1.example" PATH,
    "http://localhost.example" PATH,
    "file://" PATH,
    "https://discord.com/channels/1/2",
    "https://discord.com/api/webhooks/42",
    "https://discord.com/api/webhooks/42/",
    "https://discord.com/api/webhooks/18446744073709551616/to-K_en",
    "https://discord.com" PATH "/messages/1",
    "https://discord.com" PATH "%2F..",
    "https://discord.com" PATH "?thread_id=",
    "https://discord.com" PATH "?thread_id=1x",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (AleaAddress) address = alea_address_parse (texts[i], &error);

      g_assert_cmpstr (address ? texts[i] : NULL, ==, NULL);
      g_assert_false (g_pattern_match_simple ("*to-K_en*", error->message));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/address/accepted", test_accepted);
  g_test_add_func ("/address/refused", test_refused);
  return g_test_run ();
}
