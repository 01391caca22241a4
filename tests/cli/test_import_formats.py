"""The numbers that each format's files come to."""

from importing import ImportTest, fixture, named


def effect(key, value, mode=2, **fields):
    return {"name": "Charm", "changes": [{"key": key, "mode": mode, "value": value}], **fields}


class Rerolls(ImportTest):
    def test_inspiration(self):
        foundry = fixture("foundry-dnd5e-system")
        foundry["system"]["attributes"]["inspiration"] = True
        beyond = fixture("dndbeyond")["data"]
        for character, spent in (foundry, 0), ({**beyond, "inspiration": True}, 0), ({**beyond, "name": "Dull"}, 1):
            self.load(character)
            self.assert_counter("Heroic Inspiration", 1, spent)

    def test_hero_points(self):
        character = fixture("foundry-pf2e-character")
        character["system"].setdefault("resources", {})["heroPoints"] = {"value": 2, "max": 3}
        self.load(character)
        self.assert_counter("Hero Points", 3, 1)


class OwnSheets(ImportTest):
    def test_control_characters_are_saved_as_valid_json(self):
        text = "a" + "".join(map(chr, [*range(1, 32), 127])) + "z"
        self.load({"format": "alea-sheet", "version": 1, "name": "Odd", text: text,
                   "actions": [{"name": "A", "check": "1", "note": text}]})
        self.assertEqual((self.saved()[text], self.saved("actions", "A")["note"]), (text, text))

        # The first release wrote this one character raw.
        self.path().write_text(self.path().read_text().replace("\\u001f", "\x1f"))
        self.assertEqual(self.json("sheet", "roll", "--json", "Odd", "A")["check"]["totals"], [1])


class FoundryDnd5e(ImportTest):
    def test_data_layout(self):
        self.assertEqual(self.load(fixture("foundry-dnd5e-data"))["rules"], "dnd5e")
        self.assert_warns()
        self.assert_buttons({
            "Battleaxe": "1d20+6, 1d8+3+1d4", "Sling": "1d20-1, 1d4-1", "Initiative": "1d20",
            "Strength save": "1d20+6", "Dexterity save": "1d20", "Death save": "1d20+1",
            "Persuasion": "1d20+4", "Perception": "1d20+2", "Intimidation": "1d20+7"})
        self.assert_counter("Hit points", 28, 8)
        self.assert_counter("Grit", 3, 2)
        # A 19 is critical: 2d10, 2d4, and one more d10 for savage attacks.
        self.assertEqual(self.hit("Battleaxe", [19, 10, 10, 4, 4, 10], "--variant=2H"), (25, 41))

    def test_an_extra_critical_die_keeps_the_reroll_or_minimum(self):
        for number, (formula, extra) in enumerate([("2d6r<=2", "1d6ro<=2"), ("2d6min3", "1d6min3"),
                                                   ("2d6kh1", "1d6"), ("1+1d8", "1d8")]):
            self.load({"name": f"Ulla {number}", "type": "character", "_stats": {"systemId": "dnd5e"},
                       "flags": {"dnd5e": {"meleeCriticalDamageDice": 1}},
                       "system": {"abilities": {name: {"value": 16} for name in "str dex con int wis cha".split()}},
                       "items": [{"name": "Claymore", "type": "weapon", "system": {
                           "type": {"value": "martialM"}, "activities": {"a": {"type": "attack"}},
                           "damage": {"base": {"custom": {"enabled": True, "formula": formula}}}}}]})
            self.assertEqual([part["formula"] for part in self.saved("actions", "Claymore")["damage"]
                              if part["role"] == "crit-only"], [extra])

    def test_system_layout(self):
        self.load(fixture("foundry-dnd5e-system"))
        self.assert_warns()
        self.assert_buttons({
            "Rapier": "1d20+8, 1d8+5", "Dagger (off hand)": "1d20+7, 1d4",
            "Longbow": "1d20+6, 1d8+4+1d6", "Spark": "1d20+5, 2d10", "Gust": "2d8",
            "Stealth": "1d20+11", "Initiative": "1d20+6", "Thieves' Tools": "1d20+7"})
        self.assertEqual([part["type"] for part in self.saved("actions", "Longbow")["damage"]],
                         ["piercing", "fire"])
        self.assert_counter("Hit points", 33, 9)
        self.assert_counter("Level 1 slots", 4, 1)
        self.assertEqual(self.hit("Rapier", [10, 8, 6, 6], "--with=Sneak Attack"), (18, 25))

    def test_the_sheet_is_live(self):
        self.load(fixture("foundry-dnd5e-system"))
        self.set_values(wizard_level="8", str_score="20", slot="2")
        self.assert_buttons({"Rapier": "1d20+10, 1d8+6", "Spark": "1d20+6, 3d10", "Gust": "3d8",
                             "Stealth": "1d20+13"})

    def test_activities_layout(self):
        self.load(fixture("foundry-dnd5e-activities"))
        self.assert_warns()
        self.assert_buttons({"Longsword": "1d20+7, 1d8+4+2d6", "Leech": "1d20+2, 1",
                             "Marsh Gas": "4d6", "Constitution save": "1d20+6"})
        gas = self.saved("actions", "Marsh Gas")
        self.assertEqual((gas["save"]["action"], self.number(gas["save"]["dc"]), gas["spends"]),
                         ("Constitution save", 14, "Marsh Gas"))
        self.assert_counter("Marsh Gas", 3, 1)
        self.assertEqual(self.hit("Longsword", [9, 10, 1, 1], "--variant=2H", "--with=Fury"), (16, 18))
        self.assertEqual(self.hit("Longsword", [20, 8, 8, 1, 1, 1, 1, 4]), (27, 28))

    def test_challenge_ratings(self):
        npc = fixture("foundry-dnd5e-activities")
        for rating, save in ((0, "1d20+5"), (0.25, "1d20+5"), ("9", "1d20+7"), (30, "1d20+12")):
            npc["system"]["details"]["cr"] = rating
            self.load(npc)
            self.assert_buttons({"Constitution save": save})

    def test_which_effects_count(self):
        belt = effect("system.abilities.str.value", "23", mode=4, transfer=True)
        for fields, changes, check in (
                ({"equipped": True}, {}, "1d20+6"),
                ({"equipped": True, "attunement": "required", "attuned": True}, {}, "1d20+6"),
                ({"equipped": True, "attunement": "required"}, {}, "1d20+4"),
                ({"equipped": False}, {}, "1d20+4"),
                ({"equipped": True}, {"disabled": True}, "1d20+4"),
                ({"equipped": True}, {"transfer": False}, "1d20+4"),
                ({"equipped": True}, {"type": "enchantment"}, "1d20+4")):
            with self.subTest(fields=fields, changes=changes):
                npc = fixture("foundry-dnd5e-activities")
                npc["items"].append({"name": "Belt", "type": "equipment", "system": fields,
                                     "effects": [{**belt, **changes}]})
                self.load(npc)
                self.assert_buttons({"Strength": check})

    def test_an_enchantment_changes_its_own_weapon(self):
        npc = fixture("foundry-dnd5e-activities")
        named(npc["items"], "Longsword")["effects"] = [
            effect(key, value, type="enchantment") for key, value in (
                ("system.magicalBonus", "1"), ("system.properties", "mgc"),
                ("activities[attack].attack.bonus", "2"))]
        self.load(npc)
        self.assert_buttons({"Longsword": "1d20+10, 1d8+5+2d6", "Leech": "1d20+2, 1"})

        named(npc["items"], "Longsword")["effects"] = [
            effect("system.damage.base.custom.formula", "1d12 + @mod", mode=5, type="enchantment")]
        self.load(npc)
        self.assert_buttons({"Longsword": "1d20+7, 1d12+4+2d6"})

    def test_what_is_not_understood_is_left_out_and_named(self):
        rogue = fixture("foundry-dnd5e-system")
        rogue["effects"] = [effect("system.attributes.prof", "1")]
        named(rogue["items"], "Rapier")["system"].update(attackBonus="1 + @flags.luck", attunement=1)
        named(rogue["items"], "Spark")["system"]["damage"]["parts"] = [["(@moon.phase)d6 + 3", "fire"]]
        rogue["items"].append({"name": "Feint", "type": "maneuver"})
        self.load(rogue)
        self.assert_warns("“attributes.prof”", "Rapier: Its magic bonus",
                          "Rapier: The formula “@flags.luck”", "Spark: The formula", "Feint: Its type")
        self.assert_buttons({"Rapier": "1d20+8, 1d8+4", "Spark": "1d20+5"})
        self.assertIn("@flags.luck", self.saved("actions", "Rapier")["note"])

    def test_foundry_notation(self):
        fighter = fixture("foundry-dnd5e-data")
        for theirs, ours in (("2d6r<3 + @mod", "2d6ro<3-1"), ("2d6rr1", "2d6r=1"), ("1d6x", "1d6!"),
                             ("(ceil(@details.level / 2))d6 - @mod", "2d6+1"),
                             ("1d4 + @classes.fighter.levels + -1", "1d4+2")):
            named(fighter["items"], "Sling")["data"]["damage"]["parts"] = [[theirs, ""]]
            self.load(fighter)
            self.assert_buttons({"Sling": f"1d20-1, {ours}"})

    def test_special_traits(self):
        rogue = fixture("foundry-dnd5e-system")
        rogue["flags"] = {"dnd5e": {"jackOfAllTrades": True, "initiativeAlert": True, "reliableTalent": True}}
        self.load(rogue)
        self.assert_buttons({"Arcana": "1d20+3", "Initiative": "1d20+12", "Stealth": "1d20min10+11"})
        self.set_values(arcana="1")
        self.assert_buttons({"Arcana": "1d20+5"})

    def test_equal_weapons_are_one_button_and_namesakes_are_numbered(self):
        fighter = fixture("foundry-dnd5e-data")
        sling = named(fighter["items"], "Sling")
        fighter["items"] += [sling, {**sling, "data": {**sling["data"], "attackBonus": 3}}]
        self.load(fighter)
        self.assert_buttons({"Sling": "1d20-1, 1d4-1", "Sling 2": "1d20+2, 1d4-1", "Sling 3": None})


class FoundryTormenta20(ImportTest):
    def test_character(self):
        self.assertEqual(self.load(fixture("foundry-tormenta20"))["rules"], "tormenta20")
        self.assert_warns("Amuleto")
        self.assert_buttons({
            "Machado": "1d20+14, 1d8+5+1d6", "Besta": "1d20+5, 1d8", "Luta": "1d20+10",
            "Fortitude": "1d20+12", "Acrobacia": "1d20+3", "Furtividade": "1d20+5",
            "Religião": "1d20+7", "Cerâmica": "1d20+6", "Bálsamo": "2d8+2"})
        self.assert_counter("Pontos de vida", 47, 7)
        self.assert_counter("Pontos de mana", 25, 0)
        # 3d8+5, the fire once, and the d4 that only a critical hit has.
        self.assertEqual(self.hit("Machado", [19, 8, 8, 8, 6, 4], "--target=20"), (33, 39))
        self.assertEqual(self.hit("Machado", [10, 10, 1], "--variant=2H", "--with=Golpe Forte"), (22, 21))
        self.assertEqual(self.hit("Bálsamo", [1, 1, 1], "--variant=+1 PM"), (None, 6))
        self.set_values(nivel="15")
        self.assert_buttons({"Machado": "1d20+20, 1d8+5+1d6"})

    def test_threats(self):
        threat = {**fixture("foundry-tormenta20"), "type": "npc"}
        for rating, check in (("1/4", "1d20+5"), ("8", "1d20+11"), ("S+", "1d20+19")):
            threat["system"]["attributes"]["nd"] = rating
            self.load(threat)
            self.assert_buttons({"Luta": check})

        threat["system"]["pericias"]["luta"]["value"] = 25
        threat["items"][2]["system"]["rolls"][0]["type"] = "bomba"
        self.load(threat)
        self.assert_warns("Amuleto", "Luta comes to +19, but the file’s own total is +25", "“bomba”")

    def test_old_layout(self):
        self.load(fixture("foundry-tormenta20-old"))
        self.assert_warns("old version")
        self.assert_buttons({"Foice": "1d20+6, 1d6+3", "Fortitude": "1d20+4", "Reflexos": "1d20"})
        self.assertEqual(self.saved("actions", "Foice")["crit_multiplier"], 3)


class Pathbuilder(ImportTest):
    def test_new_layout(self):
        self.assertEqual(self.load(fixture("pathbuilder"))["rules"], "pf2e")
        self.assert_warns("spell attacks")
        self.assert_buttons({
            "+1 Striking Rapier": "1d20+14, 2d6+2+2", "Dagger": "1d20+13, 1d4+2", "Fortitude": "1d20+8",
            "Acrobatics": "1d20+14", "Arcana": "1d20-1", "Sailing Lore": "1d20+6",
            "Initiative": "1d20+11", "Spell attack (Bard)": "1d20+10"})
        self.assert_counter("Hit points", 68, 0)
        self.assert_counter("Bard slots of rank 1", 1, 0)
        self.assertEqual(self.hit("Dagger", [10, 4], "--variant=3rd", "--target=15"), (15, 6))
        self.assertEqual(self.hit("Bastard Sword", [10, 12], "--variant=2H 2nd", "--target=15"), (16, 14))
        # Twice the damage, then the deadly d8.
        self.assertEqual(self.hit("+1 Striking Rapier", [15, 6, 6, 8], "--target=15"), (29, 40))
        self.set_values(level="6", martial="3")
        self.assert_buttons({"+1 Striking Rapier": "1d20+17, 2d6+2+2", "Dagger": "1d20+14, 1d4+2"})

    def test_old_layout_is_estimated(self):
        file = fixture("pathbuilder")
        build = file["build"]
        del build["mods"], build["spellCasters"]
        build["specials"] = ["Weapon Specialization"]
        build["specificProficiencies"]["master"] = ["Composite Longbow"]
        build["armor"] = [{"name": "Leather", "prof": "light", "worn": True, "res": "resilient"}]
        build["weapons"] = [{"name": "Composite Longbow", "prof": "martial", "die": "d8", "pot": 2,
                             "str": "greaterStriking", "runes": ["Flaming"]}]
        self.load(file)
        self.assert_warns("Leather: Its resilient", "Composite Longbow: The file has no totals")
        self.assert_buttons({"Composite Longbow": "1d20+17, 3d8+4+1d6", "Fortitude": "1d20+9"})

    def test_doubts_about_a_weapon(self):
        file = fixture("pathbuilder")
        del file["build"]["spellCasters"]
        file["build"]["weapons"] = [{"name": "Moon Hook", "prof": "advanced", "die": "d10", "attack": 7,
                                     "damageBonus": -1, "extraDamage": ["1d6 persistent bleed"],
                                     "increasedDice": True}]
        self.load(file)
        self.assert_warns("persistent bleed", "traits", "increased")
        self.assert_buttons({"Moon Hook": "1d20+7, 1d10-1"})


class DndBeyond(ImportTest):
    def test_character(self):
        self.load(fixture("dndbeyond"))
        self.assert_warns("against fear")
        self.assert_buttons({
            "Oathkeeper": "1d20+7, 1d8+4", "Crossbow, Light": "1d20+7, 1d8+2", "Mend": "1d8+2",
            "Glare": "1d20+5, 2d8", "Strength save": "1d20+7", "Wisdom save": "1d20+3",
            "Sleight of Hand": "1d20+8", "Religion": "1d20+2", "Charisma": "1d20-1"})
        self.assert_counter("Hit points", 43, 4)
        self.assert_counter("Level 1 slots", 3, 0)
        self.assert_counter("Surge", 1, 1)
        self.assertEqual(self.hit("Oathkeeper", [19, 10, 10], "--variant=2H"), (26, 24))
        self.assertEqual(self.hit("Oathkeeper", [18, 8]), (25, 12))

    def test_hit_points_that_are_missing(self):
        self.load({**fixture("dndbeyond")["data"], "baseHitPoints": None})
        self.assert_warns("no hit points", "against fear")

    def test_the_wrapper_makes_no_difference(self):
        self.assertEqual(self.load(fixture("dndbeyond")["data"], "--dry-run"), self.load(fixture("dndbeyond")))

    def test_scores(self):
        def strength():
            self.load(character)
            return self.saved("values", "str_score")["formula"]

        character = fixture("dndbeyond")["data"]
        feats = character["modifiers"]["feat"] = [{"type": "bonus", "subType": "strength-score", "value": 6}]
        self.assertEqual(strength(), "20")
        feats.append({"type": "set", "subType": "strength-score", "value": 19})
        self.assertEqual(strength(), "20")
        feats.append({"type": "bonus", "subType": "ability-score-maximum", "statId": 1, "value": 2})
        self.assertEqual(strength(), "22")
        character["overrideStats"][0]["value"] = 7
        self.assertEqual(strength(), "7")

    def test_class_rules(self):
        character = fixture("dndbeyond")["data"]
        character["stats"][1]["value"] = 20
        character["classes"][0]["classFeatures"].append(
            {"definition": {"name": "Martial Arts"}, "levelScale": {"dice": {"diceString": "1d10"}}})
        character["inventory"][0]["definition"]["isMonkWeapon"] = True
        character["inventory"][1]["definition"]["damage"] = None
        character["modifiers"]["race"] = [
            {"type": "damage", "subType": "one-handed-melee-attacks", "value": 2},
            {"type": "half-proficiency", "subType": "ability-checks"},
            {"type": "bonus", "subType": "saving-throws", "statId": 6}]
        self.load(character)
        self.assert_warns("Martial Arts", "Dueling", "no dice")
        self.assert_buttons({"Oathkeeper": "1d20+9, 1d10+8", "Crossbow, Light": "1d20+10",
                             "Arcana": "1d20", "Religion": "1d20+2", "Wisdom save": "1d20+4"})
        self.assertEqual(self.hit("Oathkeeper", [10, 10], "--variant=2H"), (19, 16))
