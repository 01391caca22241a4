#include "store/sandbox.h"

static void
test_mounts (void)
{
  static const char mounts[] =
      "1 0 0:9 /newroot / rw - tmpfs tmpfs rw\n"
      "2 1 0:7 /.flatpak/org.example.App/tmp /tmp rw - tmpfs tmpfs rw\n"
      "3 1 8:1 /home/a/.var/app/org.example.App /home/a/.var/app/org.example.App rw - ext4 /dev/a rw\n"
      "4 1 8:1 /home/a/My\\040Games /home/a/My\\040Games rw - ext4 /dev/a rw\n"
      "5 2 0:8 /given /tmp/given rw - tmpfs tmpfs rw\n";

  g_assert_false (alea_mounts_keep_path (mounts, "/home/a/b.tar.gz"));
  g_assert_false (alea_mounts_keep_path (mounts, "/home/a/My Games 2/b.tar.gz"));
  g_assert_false (alea_mounts_keep_path (mounts, "/tmp/b.tar.gz"));
  g_assert_true (alea_mounts_keep_path (mounts, "/home/a/.var/app/org.example.App/b.tar.gz"));
  g_assert_true (alea_mounts_keep_path (mounts, "/home/a/My Games/b.tar.gz"));
  g_assert_true (alea_mounts_keep_path (mounts, "/tmp/given/b.tar.gz"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sandbox/mounts", test_mounts);
  return g_test_run ();
}
