"""Fights, played through the window on given faces."""

from harness import BUTTON, ENTRY, IMAGE, LABEL, WindowTest, wait_for, xdotool


class Play(WindowTest):
    def start_with(self, *sheets, physical=True):
        if physical:
            self.use_physical_dice()
        for sheet in sheets:
            self.store_sheet(sheet)
        self.start()
        if not sheets:
            self.press("Try an Example Sheet")
        self.find(ENTRY, "Target")

    def exactly(self, name):
        self.find(BUTTON, name)
        return [node for node in self.matching(BUTTON, name) if ", " not in node.name][0]

    def tab_back_to(self, goal):
        def focused():
            return next(iter(self.focused()), None)

        while (before := wait_for(focused, "the focus")) != goal:
            self.key("shift+Tab")
            wait_for(lambda: focused() != before, "the focus to move")

    def spent(self):
        counters = self.sheets().get("Paladin", {}).get("counters", [])
        return {counter["name"]: counter["spent"] for counter in counters
                if counter.get("spent") and counter.get("reset") != "never"}

    def test_a_blessed_paladin_with_advantage_crits_and_then_smites(self):
        self.start_with()
        self.turn_on("Bless")
        self.turn_on("Advantage")
        self.fill("Target", "18")
        self.click(self.exactly("Roll Warhammer"))
        self.give_faces("20 6 3 7 4")
        self.find(LABEL, "Critical hit")
        self.press("Add Divine Smite")
        self.give_faces("1 2 3 8")

        attack, smite = self.logged(2)
        self.assertEqual((attack["check"]["notation"], attack["check"]["totals"], attack["source"]),
                         ("2d20kh1+1d4+7", [30], "faces"))
        self.assertEqual((smite["amends"], smite["check"]), (attack["id"], attack["check"]))
        self.assertEqual([(part["type"], part["total"]) for part in smite["damage"]["parts"]],
                         [("bludgeoning", 15), ("radiant", 14)])
        self.find(LABEL, "29")
        self.wait_equal(self.card_titles, ["Warhammer"])
        self.find(IMAGE, "d20: 6, dropped")
        self.find_none(BUTTON, "Add Divine Smite")
        self.wait_equal(self.spent, {"Level 1 slots": 1})

        self.press("Halve")
        self.assertEqual(self.logged(3)[2]["damage"]["total"], 14)
        self.press("Long Rest")
        self.wait_equal(self.spent, {})
        self.press("Undo", self.find(BUTTON, "Edit Sheet").parent)
        self.wait_equal(self.spent, {"Level 1 slots": 1})

    def test_rests_and_spending_faster_than_a_toast_slides_in(self):
        self.write("config/gtk-4.0/settings.ini", "[Settings]\ngtk-enable-animations=true\n")
        self.env.update(MALLOC_PERTURB_="165", G_SLICE="always-malloc")
        self.start_with(physical=False)
        self.press("Take one from Level 2 slots")
        self.wait_equal(self.spent, {"Level 2 slots": 1})
        for counter in ["Level 1 slots", "Level 2 slots", "Level 1 slots"]:
            buttons = [self.find(BUTTON, name) for name in ["Long Rest", f"Take one from {counter}"]]
            for button in buttons:
                button.activate()
            self.wait_equal(self.spent, {counter: 1})
        self.wait_equal(lambda: len(self.matching(BUTTON, "Undo")), 1)

    def test_a_guerreiro_with_ataque_poderoso_and_a_triple_axe(self):
        self.start_with("guerreiro.json")
        self.press("Ataque Poderoso")
        self.fill("Target", "15")
        self.press("Roll Machado de batalha")
        self.give_faces("20 1 2 3")
        axe = self.logged(1)[0]
        self.assertEqual((axe["check"]["totals"], axe["verdict"], axe["damage"]["total"]),
                         ([26], "critical-success", 15))

        self.fill("Target", "")
        self.press("Roll Espada flamejante")
        self.give_faces("19 3 5 6")
        self.find(LABEL, "Critical if it hits")
        self.press("Not Critical")
        self.assertEqual(self.logged(3)[2]["damage"]["total"], 18)
        self.find(IMAGE, "d8: 5, dropped")

    def test_six_goblins_against_armour_class_18(self):
        self.start_with("master.json")
        self.fill("Target", "18")
        self.fill("Times", "6")
        self.press("Roll Goblin scimitar")
        self.give_faces("14 3  2  13  20 1 4  1  17 3")
        self.find(LABEL, "3 hits (1 critical hit, 1 critical miss)")
        self.find(LABEL, "17 slashing damage")
        self.assertEqual((self.find(ENTRY, "Attack Target").text, self.find(ENTRY, "Times").text), ("18", ""))
        self.assertEqual([roll["verdict"] for roll in self.logged(1)[0]["rolls"]],
                         ["success", "failure", "failure", "critical-success", "critical-failure",
                          "success"])
        self.press("Sort by Total")
        self.wait_equal(lambda: [name for name in self.names(LABEL, "#") if len(name) == 2],
                        ["#4", "#6", "#1", "#3", "#2", "#5"])

    def test_a_nested_loot_table_found_by_name_on_another_sheet(self):
        self.start_with("fighter.json", "master.json")
        self.key("ctrl+k")
        self.enter_dialog("Find a Button")
        self.type("LOO\n")
        self.give_faces("4 2 3 4 2")
        self.find(LABEL, "a pouch of quartz, a ruby worth 100")
        self.assertEqual([roll["table"] for roll in self.logged(1)[0]["inner_rolls"]],
                         [None, "Gems", "Gems", None])
        self.key("ctrl+Next")
        self.find(BUTTON, "Roll Loot")

    def test_keys_variants_prompts_and_one_shot_toggles(self):
        self.start_with(physical=False)
        for count, key in enumerate(["shift", "ctrl"], 1):
            xdotool("keydown", key)
            self.click(self.exactly("Roll Javelin"))
            self.logged(count)
            xdotool("keyup", key)

        self.find(("spin button",), "Slot level").value = 2
        self.press("Divine Smite", self.find(BUTTON, "Bless").parent.parent)
        self.find(LABEL, "3d8 radiant")
        self.key("alt+a")
        self.press("Roll Warhammer, 2H")
        self.logged(3)
        self.key("ctrl+4")
        self.logged(4)
        self.key("ctrl+2")
        rolls = self.logged(5)
        self.assertEqual([(r["action"], r["mode"], r["variant"], r["toggles"]) for r in rolls], [
            ("Javelin", "advantage", None, []), ("Javelin", "disadvantage", None, []),
            ("Warhammer", "advantage", "2H", ["Divine Smite"]), ("Initiative", "advantage", None, []),
            ("Javelin", "advantage", None, [])])
        self.wait_equal(self.spent, {"Level 2 slots": 1})

        self.stop()
        self.start()
        self.press("Roll Cure Wounds")
        self.assertEqual(self.logged(6)[5]["damage"]["parts"][0]["roll"]["notation"], "2d8+2")
        self.assertFalse(self.find(BUTTON, "Take one from Level 2 slots").has_state("sensitive"))

        hit_points = self.find(ENTRY, "Hit points of")
        self.key("alt+g")
        self.tab_back_to(hit_points)
        self.key("End")
        self.type("-7\n")
        self.wait_equal(lambda: hit_points.text, "37")
        self.wait_equal(self.spent, {"Hit points": 7, "Level 2 slots": 2})

    def test_a_click_replaces_the_target_and_a_roll_gives_the_keys_back(self):
        self.store_sheet("paladin.json")
        self.start()
        self.fill("Target", "1234")
        self.click(self.find(ENTRY, "Target"))
        self.type("15")
        self.key("ctrl+1")
        self.assertEqual(self.logged(1)[0]["target"], 15)
        self.type("2d6\n")
        self.assertEqual(self.logged(2)[1]["notation"], "2d6")

    def test_giving_up_on_the_faces_rolls_and_spends_nothing(self):
        self.start_with()
        self.press("Roll Cure Wounds")
        self.enter_dialog("Physical Dice")
        self.find(LABEL, "Throw 1d8")
        self.type("9")
        self.find(LABEL, "1d8 cannot show “9”")
        self.key("Escape")
        self.leave_dialog("Physical Dice")

        self.roll("1d20+5")
        self.enter_dialog("Physical Dice")
        self.key("Escape")
        self.leave_dialog("Physical Dice")
        self.wait_equal(self.typed, "1d20+5")
        self.key("ctrl+l", "Return")
        self.give_faces("12")
        self.assertEqual(self.logged(1)[0]["totals"], [17])
        self.stop()
        self.assertEqual(self.spent(), {})
