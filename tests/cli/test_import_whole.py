"""That an import brings what is used each turn, and drops nothing in silence."""

import json
import os
import re
import unittest
from pathlib import Path

from importing import FIXTURES, ImportTest, fixture, named

# A folder of other people's files, which cannot be in the project.
OTHERS = os.environ.get("ALEA_IMPORT_SAMPLES")
DICE = re.compile(r"(?<![A-Za-z\d])\d*d\d+\b")
CHANGES_ROLL = re.compile(r"bonuses\.(..ak|abilities)|^(ataque|dano|criticoM|criticoX)$")
# Their dice are for making a character, or belong to the weapon that shoots them.
EXEMPT = {"class", "classe", "subclass", "race", "background", "ancestry"}


def dice(text):
    count, sides = map(int, text.split("d"))
    return {"diceCount": count, "diceValue": sides, "diceString": text}


def things(node):
    """The name of each item, spell or action of any format that has dice or changes a roll."""
    if isinstance(node, list):
        for each in node:
            yield from things(each)
    elif isinstance(node, dict):
        own = node.get("definition") or node
        is_thing = "definition" in node or "snippet" in node or ("type" in node and ("system" in node or "data" in node))
        if not is_thing or "items" in node or "classFeatures" in node or node.get("type") in EXEMPT:
            yield from things([value for key, value in node.items() if key not in ("classes", "background", "campaign")])
            return
        text = json.dumps({key: value for key, value in own.items() if key not in ("_id", "_stats", "img", "flags")})
        keys = [change["key"] for effect in node.get("effects", []) for change in effect.get("changes", [])
                if effect.get("transfer") is False]
        if DICE.search(text) or re.search(r'"denomination": [1-9]', text) or any(map(CHANGES_ROLL.search, keys)):
            yield own["name"], node.get("id")


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


def activity(kind, **fields):
    return {"activities": {"a": {"type": kind, **fields}}}


def part(number, sides, kind, bonus=""):
    return {"parts": [{"number": number, "denomination": sides, "bonus": bonus, "types": [kind]}]}


def spell(name, level, *modifiers, **fields):
    return {"definition": {"name": name, "level": level, "modifiers": list(modifiers), **fields}}


def rich_foundry():
    actor = fixture("foundry-dnd5e-system")
    actor["flags"] = {"dnd5e": {"elvenAccuracy": True}}
    actor["system"]["traits"] = {**actor["system"].get("traits", {}), "dr": {"value": ["cold"]}}
    actor["items"] += [
        item("Mail", "equipment", equipped=True, type={"value": "medium"}, armor={"value": 14, "dex": 2},
             properties=["stealthDisadvantage"]),
        {**item("Hearten", "spell", level=1, properties=["concentration"], **activity("utility")),
         "effects": [{"name": "Heartened", "transfer": False, "duration": {"seconds": 60},
                      "changes": [{"key": "system.bonuses.abilities.save", "mode": 2, "value": "+1d6"}]}]},
        item("Grudge", "spell", level=1, **activity("damage", damage=part(1, 6, "necrotic")), description={
            "value": "<p>Until the spell ends, add an extra 1d6 whenever you hit your foe.</p>"}),
        item("Eldritch Blast", "spell", level=0, **activity("attack", damage=part(1, 10, "force"))),
        item("Stamp", "feat", **activity("save", damage={**part(2, 8, "thunder", "@mod"), "onSave": "half"},
                                         save={"ability": ["con"], "dc": {"calculation": "dex"}})),
        item("Sputter", "feat", **activity("damage", damage={"parts": [
            {"custom": {"enabled": True, "formula": "1d8x@prof=8 + @abilities.dex.mod-1"}}]})),
        item("Omen", "feat", description={"value": "<p>Each dawn, note <b>2d20</b>.</p>"}),
        item("Wary", "feat", description={"value": "<p>You have advantage on saves against traps.</p>"})]
    return actor


def rich_beyond():
    character = fixture("dndbeyond")["data"]
    character["feats"] = [{"definition": {"name": "Great Weapon Fighting"}}]
    character["actions"]["race"] = [
        {"name": "Catch Breath", "snippet": "Regain <b>1d6{{modifier:str}}</b> + {{(characterlevel/2)@roundup}} HP."}]
    character["inventory"] += [
        {"definition": {"name": "Salve", "filterType": "Potion", "grantedModifiers": [
            {"type": "bonus", "subType": "temporary-hit-points", "dice": dice("3d4")}]}},
        {"definition": {"name": "Odd Stone", "filterType": "Wondrous item", "description": "It hums for 1d4 hours."}}]
    character["spells"] = {"feat": [
        {**spell("Cinder", 1, {"type": "damage", "subType": "fire", "die": dice("2d6"), "atHigherLevels": {
            "higherLevelDefinitions": [{"level": 1, "typeId": 15, "dice": dice("1d6")}]}}),
         "usesSpellSlot": False, "castAtLevel": 3},
        spell("Sleet Pins", 1, {"type": "damage", "subType": "cold", "die": dice("1d4"), "restriction": "4 Darts"}),
        spell("Booming Blade", 0, {"type": "damage", "subType": "thunder", "die": dice("1d8")}, asPartOfWeaponAttack=True),
        spell("Steady", 0, {"type": "bonus", "subType": "ability-checks", "die": dice("1d4")})]}
    return character


class NothingInSilence(ImportTest):
    def check(self, character):
        """Gives how many things were looked for."""
        self.load(character, "--new")
        sheet = self.saved()
        told = "\n".join([part["name"] for part in sheet["actions"] + sheet.get("toggles", [])] + self.warnings)
        found = list(things(character))
        renamed = re.findall(r'"typeId": 8, [^}]*?"valueId": "?(\d+)', json.dumps(character))
        self.assertEqual([name for name, id in found if name.strip() not in told and str(id) not in renamed], [])
        return len(found)

    def test_our_own_files(self):
        files = [json.loads(path.read_text(encoding="utf-8")) for path in sorted(FIXTURES.iterdir())]
        self.assertGreater(sum(map(self.check, files + [rich_foundry(), rich_beyond()])), 30)

    @unittest.skipUnless(OTHERS, "ALEA_IMPORT_SAMPLES names no folder")
    def test_files_of_other_tools(self):
        paths = [path for path in sorted(Path(OTHERS).rglob("*.json")) if path.parent.name != "rolisteam"]
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                self.check(json.loads(path.read_text(encoding="utf-8")))


class Whole(ImportTest):
    def test_foundry(self):
        self.load(rich_foundry())
        self.assert_warns("Omen (2d20)", "Wary")
        sheet = self.saved()
        self.assertEqual((self.number(sheet["defense"]), sheet["damage_changes"]),
                         (16, [{"type": "cold", "effect": "resistant"}]))
        self.assert_buttons({"Stamp": "2d8+4", "Sputter": "1d8x3=8+3"})
        self.assertEqual(self.number(self.saved("actions", "Stamp")["save"]["dc"]), 15)
        self.assertEqual(self.number(self.saved("actions", "Eldritch Blast")["count"]), 2)
        self.assertEqual(self.saved("toggles", "Standing disadvantage")["only"], ["Stealth"])
        hearten = self.saved("toggles", "Hearten")
        self.assertEqual([hearten[key] for key in ("check", "applies_to", "rounds", "concentration")],
                         ["1d6", ["save"], 10, True])
        self.assertEqual(self.saved("actions", "Grudge")["starts"], "Grudge")
        # The best of three dice is critical, and doubles the spell's die too.
        self.assertEqual(self.hit("Rapier", [1, 2, 20, 8, 8, 6, 6], "--advantage", "--with=Grudge"), (28, 33))

    def test_a_foundry_monster_is_short_and_has_its_routine(self):
        npc = fixture("foundry-dnd5e-activities")
        named(npc["items"], "Longsword")["_id"] = "x1"
        named(npc["items"], "Marsh Gas")["system"]["uses"] = {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]}
        npc["items"].append(item("Multiattack", "feat", description={"value": "It makes two [[/item .x1]] attacks."}))
        self.load(npc)
        self.assertEqual(self.saved("actions", "Multiattack")["steps"], [{"action": "Longsword", "count": "2"}])
        self.assertEqual(self.saved("counters", "Marsh Gas")["recharge"], "1d6>=5")
        self.assertTrue(self.saved()["creature"])
        self.assert_buttons({"Arcana": None, "Death save": None})

        npc["items"][-1]["system"]["description"]["value"] = "It makes three melee attacks."
        self.load(npc)
        self.assertEqual(self.saved("actions", "Multiattack")["steps"], [{"action": "Longsword", "count": "3"}])

    def test_dndbeyond(self):
        self.load(rich_beyond())
        self.assert_warns("against fear", "Odd Stone (1d4)")
        self.assert_buttons({"Unarmed Strike": "1d20+6, 4", "Catch Breath": "1d6+6", "Salve": "3d4", "Cinder": "4d6"})
        self.assertEqual([self.saved("actions", name).get("heals") for name in ("Catch Breath", "Salve")], [True, "temporary"])
        self.assertEqual(self.saved("actions", "Sleet Pins")["count"], "4")
        self.assertEqual(self.saved("toggles", "Steady")["applies_to"], ["check"])
        self.assertEqual(self.hit("Oathkeeper", [10, 1, 8], "--variant=2H", "--with=Booming Blade"), (17, 15))

    def test_tormenta_powers_and_attacks_in_text(self):
        threat = {**fixture("foundry-tormenta20"), "type": "npc"}
        threat["system"]["detalhes"] = {"ataquescac": "Mordida +9 (1d6+4, 19)."}
        threat["effects"].append({"name": "Fio", "flags": {"tormenta20": {"onuse": True, "attack": True, "items": "machado"}},
                                  "changes": [{"key": "criticoM", "mode": 2, "value": "-2"}]})
        self.load(threat)
        self.assert_buttons({"Mordida": "1d20+9, 1d6+4"})
        self.assertEqual([self.saved("toggles", "Fio")[key] for key in ("crit_range_change", "only")], [-2, ["Machado"]])

    def test_a_pathfinder_character(self):
        self.load(fixture("foundry-pf2e-character"))
        self.assert_warns("Odd Luck")
        self.assert_buttons({"Grey Blade": "1d20+16, 2d8+4+1d6", "Shortbow": "1d20+10, 1d6", "Will": "1d20+11",
                             "Athletics": "1d20+14", "Survival": "1d20+11", "Green Draught": "2d8+5"})
        self.assert_counter("Hit points", 80, 10)
        self.assertEqual(self.number(self.saved()["defense"]), 22)

    def test_a_pathfinder_creature(self):
        npc = fixture("foundry-pf2e-creature")
        self.load(npc)
        self.assert_buttons({"Jaws": "1d20+14, 2d8+4", "Jaws (persistent)": "1d4", "Mire Dart": "1d20+12, 3d4"})
        self.assertEqual(self.saved("actions", "Bog Spit")["save"], {"action": "Reflex", "dc": "21", "success": "basic"})
        npc["system"]["attributes"]["adjustment"] = "elite"
        self.load(npc)
        self.assert_buttons({"Claw": "1d20+16, 2d4+6", "Will": "1d20+10"})
        self.assert_counter("Hit points", 65, 0)

    def test_a_pathfinder_creatures_deadly_die_skills_and_spells(self):
        npc = fixture("foundry-pf2e-creature")
        named(npc["items"], "Jaws")["system"]["damageRolls"]["a"]["damage"] = "3d8"
        npc["system"]["skills"] = {"stealth": {"base": 13, "special": [{"base": 15, "label": "in reeds"}]}}
        npc["system"]["attributes"]["hardness"] = {"value": 9}
        npc["system"]["initiative"] = {"statistic": "stealth"}
        npc["items"].append({"name": "Wither", "type": "spell", "system": {"level": {"value": 1}, "damage": {
            "0": {"formula": "1d8", "type": "void", "kinds": ["damage", "healing"]}}}})
        self.load(npc)
        self.assert_buttons({"Stealth (in reeds)": "1d20+15", "Initiative": "1d20+13"})
        self.assertEqual(self.hit("Jaws", [20, 1, 1, 1, 5], "--target=15"), (34, 11))
        self.assertIn({"effect": "resistant", "amount": "9"}, self.saved()["damage_changes"])
        self.assertNotIn("heals", self.saved("actions", "Wither"))

    def test_a_cleric_is_trained_in_a_deitys_weapon(self):
        rule = {"key": "ActiveEffectLike", "path": "flags.pf2e.favoredWeaponRank", "value": 1, "predicate": ["class:cleric"]}
        self.load({"name": "Oda", "type": "character", "system": {"details": {"level": {"value": 3}}, "build": {}}, "items": [
            {"name": "Cleric", "type": "class", "system": {"slug": "cleric", "hp": 8}},
            {"name": "Faith", "type": "feat", "system": {"rules": [rule]}},
            {"name": "The Ferryman", "type": "deity", "system": {"weapons": ["glaive"]}},
            *({"name": name, "type": "weapon", "system": {"category": "martial", "baseItem": name.lower(),
               "damage": {"dice": 1, "die": "d8"}}} for name in ("Glaive", "Flail"))]})
        self.assert_buttons({"Glaive": "1d20+5, 1d8", "Flail": "1d20, 1d8"})

    def test_a_stat_blocks_limits_and_traits(self):
        blocks = FIXTURES.parent / "stat-blocks"
        self.load((blocks / "5e-pdf.txt").read_bytes(), name="in.txt")
        self.assertEqual({self.saved("actions", name)["spends"] for name in ("Salt Breath", "Drying Breath")},
                         {"Breath Weapons"})
        self.assertEqual(self.saved("counters", "Breath Weapons")["recharge"], "1d6>=5")
        self.load(b"Moth\nTiny beast\nAC 12\nHP 2\nSpeed 5 ft.\nSTR DEX CON INT WIS CHA 1 10 10 1 10 1\n"
                  b"Feelers. It has advantage on checks to smell.\nStubborn (2/Day). It ignores a failed save.", name="in.txt")
        self.assert_warns("No attack", "got no effect: Feelers")
        self.assert_counter("Stubborn", 2, 0)

    def test_an_old_sheet_gains_the_new_fields_and_keeps_edits(self):
        def make_old(sheet):
            del sheet["imported"]["fields"], sheet["damage_changes"]
            sheet["defense"] = "19"
            for rapier in (named(sheet["actions"], "Rapier"), sheet["imported"]["actions"]["Rapier"]):
                del rapier["advantage_dice"]
            named(sheet["actions"], "Rapier")["check"] = "1d20+11"

        self.load(rich_foundry())
        self.edit(make_old)
        self.load(rich_foundry())
        self.assert_warns("Omen", "Wary", "Defense: your edit “19”")
        self.assertEqual((self.saved()["defense"], self.saved()["damage_changes"][0]["type"]), ("19", "cold"))
        self.assertEqual([self.saved("actions", "Rapier")[key] for key in ("check", "advantage_dice")], ["1d20+11", 3])


class Many(ImportTest):
    def creatures(self, *names):
        return [{**fixture("foundry-pf2e-creature"), "name": name} for name in names]

    def stored(self):
        return sorted(json.loads(path.read_text())["name"] for path in self.files())

    def test_a_wrapper(self):
        for wrapped in ({"ddb": {"character": fixture("dndbeyond")["data"]}}, {"actor": fixture("foundry-dnd5e-data")}):
            self.load(wrapped)
        self.assertEqual(len(self.files()), 2)

    def test_a_list_with_namesakes_and_a_bad_one_twice(self):
        bad = {**self.creatures("Broken")[0], "items": [1]}
        path = self.write("list.json", {"actors": [*self.creatures("Newt", "Newt", "Eel"), bad, {"name": "Cart"}]})
        for _ in range(2):
            done = self.cli("sheet", "import", path, status=1)
            self.assertEqual(done.stdout.splitlines(), ["Newt", "Newt 2", "Eel"])
            self.assertRegex(done.stderr, "(?s)“Broken”.*“Cart”")
            self.assertEqual(self.stored(), ["Eel", "Newt", "Newt 2"])

    def test_a_folder_and_a_file(self):
        first = self.write("lair/a.json", self.creatures("Newt")[0])
        self.write("lair/deep/b.db", "\n".join(map(json.dumps, self.creatures("Eel", "Toad"))).encode())
        self.write("lair/own.alea", (FIXTURES.parent.parent / "sheets" / "paladin.json").read_bytes())
        self.write("lair/map.png", b"\x89PNG")
        (first.parent / "loop").symlink_to(first.parent)
        self.cli("sheet", "import", "--dry-run", first.parent)
        self.assertEqual(self.files(), [])
        self.cli("sheet", "import", first.parent, FIXTURES / "foundry-dnd5e-data.json")
        self.assertEqual(self.stored(), ["Brenna", "Eel", "Newt", "Paladin", "Toad"])
