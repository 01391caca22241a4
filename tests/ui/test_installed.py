"""The least that must work from any prefix; tests/install/check runs it on an installation."""

from harness import LABEL, WindowTest


class Installed(WindowTest):
    def test_both_programs_share_the_log(self):
        self.log_roll("1d6 # from the terminal", "3")
        self.start()
        self.find(LABEL, "from the terminal")
        self.roll("2d1")
        self.assertEqual(self.logged(2)[1]["totals"], [2])
