"""The cards."""

from harness import BUTTON, ENTRY, IMAGE, LABEL, TESTS, WindowTest, wait_for, xdotool


class Results(WindowTest):
    def test_every_state_has_a_name(self):
        self.log_roll("2d6!r+2d20kh1", "6,1,2,3,20,4")
        self.log_roll("3d10>=8f=1cs=10cf=1", "10,1,5")
        self.start()
        self.wait_equal(lambda: self.names(IMAGE, ": "), [
            "d6: 6, exploded; d6: 2; d6: 3, rerolled; +; d20: 20, critical success; d20: 4, dropped",
            "d10: 10, success, critical success; d10: 1, failure, critical failure; d10: 5"])
        self.find(LABEL, "Natural 20")

        self.choose("Sort", "m")
        self.find(IMAGE, "d20: 20; ")
        self.find_none(LABEL, "Natural 20")

    def test_texts_are_not_markup_and_dice_take_paint(self):
        self.start()
        self.roll('!2d1p[1:#ff28ac];"<b>Hit</b> &amp;\\n$1" # <i>a & b')
        self.wait_equal(self.card_titles, ["<i>a & b"])
        self.find(LABEL, "<b>Hit</b> &amp;\n2")
        self.find(IMAGE, "d1: 1, #ff28ac; d1: 1")

        def count_pink_pixels():
            self.screenshot(self.home / "window.ppm")
            return (self.home / "window.ppm").read_bytes().count(b"\xff\x28\xac")
        wait_for(lambda: count_pink_pixels() > 300, "a pink die")

    def test_a_huge_pool_folds(self):
        self.start()
        self.roll("!100291D66666666s")
        self.find(LABEL, "100291 dice from")
        self.find(IMAGE, "and 100251 more")
        self.press("Show More")
        self.find(IMAGE, "and 99891 more")
        self.stop()
        self.start()
        self.find(LABEL, "100291 dice from")

    def test_a_very_large_roll_is_unpacked_when_asked_for(self):
        self.log_roll("1 # before", "")
        self.cli("roll", "--log", "!300000d66666666")
        self.start()
        self.find(LABEL, "before")
        self.press("Show This Very Large Roll")
        self.find(LABEL, "300000 dice from")

    def test_roll_again_copy_and_sort_by_name(self):
        self.log_roll("2d1+1 # zeta", "1,1")
        self.log_roll("1d1 # Água", "1")
        self.start()
        self.press("Copy")
        self.find(LABEL, "Roll copied")
        self.key("ctrl+l", "ctrl+v")
        self.wait_equal(self.typed, "zeta (2d1+1 · physical dice)\n  [1, 1] + 1 = 3")

        self.press("Roll Again")
        again = self.logged(3)[2]
        self.assertEqual((again["label"], again["source"]), ("zeta", "system"))
        self.roll("1 # beta")
        self.wait_equal(self.card_titles, ["zeta", "Água", "zeta", "beta"])
        self.choose("Sort", "n")
        self.wait_equal(lambda: [t for t in self.card_titles() if t != "Água"],
                        ["beta", "zeta", "zeta"])

    def test_a_short_list_is_whole_and_next_to_the_entry(self):
        def gap():
            total, entry = (node.box for node in
                            [self.find(LABEL, "1234"), self.find(ENTRY, "Dice notation")])
            return entry.y - total.y - total.height if entry.width < 360 else -1

        self.write("config/glib-2.0/settings/keyfile",
                   "[io/github/alea_dice/Alea]\nshow-tray=false\nshow-odds=false\n"
                   "window-width=360\nwindow-height=800\n")
        self.log_roll("12d1", ",".join("1" * 12))
        self.log_roll("1200+34", "")
        self.start()
        wait_for(lambda: 0 <= gap() < 40, lambda: f"the last card, not {gap()} pixels away")

    def test_a_heading_that_wraps_stays_clear_of_the_dice(self):
        def gap():
            title, line = (node.box for node in
                           [self.find(LABEL, "Warhammer of"), self.find(LABEL, "Attack")])
            return line.y - title.y - title.height if title.height > line.height > 0 else -1

        self.write("config/glib-2.0/settings/keyfile",
                   "[io/github/alea_dice/Alea]\nwindow-width=360\nwindow-height=800\n")
        name = "Warhammer of the Nine Mountain Kings and Their Many Heirs"
        self.write("data/alea/sheets/paladin.json",
                   (TESTS / "sheets/paladin.json").read_text().replace('"Warhammer"', f'"{name}"'))
        self.cli("sheet", "roll", "--log", "--target=12", "--faces=19,3", "Paladin", name)
        self.start()
        wait_for(lambda: gap() >= 0, lambda: f"the title to end above the dice, not {gap()} pixels")

    def test_scrolling_back_reaches_the_first_roll(self):
        self.log_roll("1 # the first", "")
        self.cli("roll", "--log", "--times=55", "1d6")
        self.log_roll("2 # the last", "")
        self.start()
        self.find(LABEL, "the last")
        self.assertEqual(self.names(LABEL, "the first"), [])

        def scroll_up():
            xdotool("mousemove", "--window", self.window, 700, 300, "click", "--repeat", 60,
                    "--delay", 5, 4)
            return self.matching(LABEL, "the first")
        wait_for(scroll_up, "the first roll")
        # A key comes after the turns of the wheel, which a press from outside would overtake.
        self.type("x")
        self.wait_equal(self.typed, "x")
        self.press("Go to the Newest Roll")
        self.find_none(BUTTON, "Go to the Newest Roll")

    def test_home_goes_to_the_first_roll_of_a_long_log(self):
        self.log_roll("1 # the first", "")
        self.cli("roll", "--log", "--times=5000", "1d6")
        self.log_roll("2 # the last", "")
        self.start()
        self.click(self.find(LABEL, "the last"))
        self.key("Home")
        self.find(LABEL, "the first")
        self.roll("3 # a new one")
        self.find(LABEL, "a new one")
