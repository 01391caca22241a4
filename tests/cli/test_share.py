"""alea-cli share, --post and --secret. Every request goes to the stand-in on loopback."""

import json
import re
import sys
import tarfile

from harness import TESTS, CliTest

sys.path.append(str(TESTS))
from stand_in import TOKEN, StandIn  # noqa: E402

FORMATS = ("csv", "json", "markdown", "html", "text")


class ShareTest(CliTest):
    def setUp(self):
        super().setUp()
        self.server = StandIn()
        self.addCleanup(self.server.stop)
        self.addCleanup(lambda: self.assertEqual(self.server.faults, []))
        self.file = self.home / "config/alea/webhooks/default.json"

    def cli(self, *arguments, **options):
        done = super().cli(*arguments, **options)
        self.assertNotIn(TOKEN, done.stdout + done.stderr)
        return done

    def share(self, ending="\n", **options):
        return self.cli("share", "set", input=(self.server.address + ending).encode(), **options)

    def post(self, notation, *arguments, **options):
        return self.cli("roll", "--post", *arguments, "--", notation, **options)

    def exports(self, *arguments):
        return "".join(self.cli("log", "export", "--format", name, *arguments).stdout for name in FORMATS)

    def count_logged(self):
        return len(self.json("log", "export", "--format=json")["rolls"])


class Address(ShareTest):
    def test_is_checked_kept_privately_and_forgotten(self):
        self.assertEqual(self.json("share", "show", "--json")["state"], "off")
        self.assertIn("Dice <Goblin>", self.share().stdout)
        self.assertEqual(self.server.requests, ["GET"])
        self.assertEqual(self.file.stat().st_mode & 0o777, 0o600)
        self.file.chmod(0o644)
        self.share()
        self.assertEqual(self.file.stat().st_mode & 0o777, 0o600)

        self.post("1d6")
        self.assertEqual(self.json("share", "show", "--json")["state"], "on")
        self.assertIn("1d6", self.exports("--private"))
        self.cli("log", "backup", self.home / "backup.tar.gz")
        with tarfile.open(self.home / "backup.tar.gz") as backup:
            self.assertNotIn(TOKEN.encode(), b"".join(backup.extractfile(item).read() for item in backup if item.isfile()))
        self.assertEqual([path for path in self.home.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()],
                         [self.file])

        self.cli("share", "off")
        self.assertEqual(list(self.file.parent.iterdir()), [])

    def test_belongs_to_one_log(self):
        self.cli("log", "start", "Ours")
        self.share()
        self.cli("log", "start", "Other")
        self.assertIn("share set", self.post("1d6", status=1).stderr)
        self.cli("log", "switch", "Ours")
        self.post("1d6")
        self.assertEqual(self.server.requests, ["GET", "POST"])

    def test_is_read_as_people_save_it(self):
        for encoding in ("utf-8-sig", "utf-16"):
            self.cli("share", "set", input=(self.server.address + "\r\n").encode(encoding))

    def test_a_bad_one_leaves_the_old_one(self):
        self.share()
        before = self.file.read_text()
        self.assertIn("starts with", self.cli("share", "set", input=b"", status=1).stderr)
        self.assertIn("address is wrong", self.share("y", status=1).stderr)
        self.server.mishaps = ["html 200", "redirect"]
        self.assertIn("not one that Discord gives", self.share(status=1).stderr)
        self.assertIn("does not follow", self.share(status=1).stderr)
        self.assertIn("standard input", self.cli("share", "set", self.server.address, status=2).stderr)
        self.assertEqual(self.file.read_text(), before)

    def test_a_damaged_file_is_named_but_not_quoted(self):
        self.share()
        self.file.write_text(self.file.read_text().replace('"address":"', '"address":'))
        self.assertIn("default.json", self.cli("share", "show", status=1).stderr)
        self.share()

    def test_a_thread(self):
        self.server.thread = "77"
        self.share("?thread_id=77")
        self.post("1d6")
        self.assertEqual(self.server.titles(), ["1d6"])


class Posting(ShareTest):
    def setUp(self):
        super().setUp()
        self.share()

    def test_nothing_connects_unasked(self):
        self.cli("roll", "1d6")
        self.cli("roll", "--log", "1d6")
        self.cli("share", "show")
        self.cli("share", "off")
        self.post("1d6", status=1)
        self.assertEqual((self.server.connections, self.count_logged()), (1, 2))

    def test_a_button_is_posted_under_its_character(self):
        sheet = self.write_sheet(name="Mira", rules="dnd5e", actions=[
            {"name": "Axe", "kind": "attack", "check": "1d20+5", "damage": [{"formula": "1d12+3", "type": "slashing"}]}])
        for faces in ("20,7,2", "2"):
            self.cli("sheet", "roll", sheet, "Axe", "--target=15", "--post", "--faces", faces)
        self.cli("sheet", "roll", sheet, "Axe", "--post", "--seed=1")
        crit, miss, seeded = self.server.embeds()
        self.assertEqual({message["username"] for message in self.server.messages.values()}, {"Mira"})
        self.assertEqual((crit["title"], miss["title"]), ("Axe — ▲ Critical hit", "Axe — ✗ Miss"))
        self.assertRegex(crit["description"], r"(?s)20.* \+ 5 = \*\*25\*\*.*7, 2.*\*\*12\*\*")
        self.assertNotEqual(crit["color"], miss["color"])
        self.assertIn("physical dice", crit["footer"]["text"])
        self.assertIn("seeded", seeded["footer"]["text"])

    def test_a_follow_up_is_one_post(self):
        self.cli("game", "roll", "vampire-v5", "pool", "--set=hunger=2", "--then=willpower:0,2",
                 "--faces=2,7,3,1,6,9,4", "--post")
        self.assertIn("2→9", self.server.embeds()[0]["description"])
        self.assertEqual(self.server.requests, ["GET", "POST"])

    def test_labels_and_names_stay_text(self):
        text = "@everyone <@1> **b** [x](https://a.example) `c` ||d||"
        self.post("1d6 # " + text)
        title = self.server.titles()[0]
        self.assertEqual(re.sub(r"\\(.)|\u200b", r"\1", title), text)
        self.assertNotRegex(re.sub(r"\\.", "", title), r"[*`|<\[]|@everyone|://")
        for name in ("Clyde", "Discordia", "🎲" * 60):
            self.cli("sheet", "roll", self.write_sheet(name=name, actions=[{"name": "A", "check": "1d4"}]), "A", "--post")
            self.assertIn(name, self.server.embeds()[-1]["footer"]["text"])

    def test_any_size_fits(self):
        for notation in ("9999d6", "300d1000000", "100#30d6", "1d20 # " + "🎲*" * 400):
            totals = json.loads(self.post(notation, "--json", "--seed=1").stdout)["totals"]
            self.assertIn(f"**{totals[0]}**", self.server.embeds()[-1]["description"])
            self.assertIn("seeded", self.server.embeds()[-1]["footer"]["text"])

    def test_rate_limits_hold_from_one_command_to_the_next(self):
        self.server.mishaps = ["limit 0.2", "html 502", "last 0.4"]
        self.post("1d6 # a")
        self.post("1d6 # b", "--times=2")
        self.assertEqual(self.server.titles(), ["a", "b", "b"])

    def test_a_failure_keeps_the_roll(self):
        self.server.mishaps = ["code 400 200000"]
        done = self.post("1d6", "--json", "--times=3", status=1)
        self.assertIn("id", json.loads(done.stdout))
        self.assertIn("filters", done.stderr)
        self.assertEqual(self.count_logged(), 1)

    def test_a_deleted_webhook_is_never_used_again(self):
        self.server.is_deleted = True
        for _ in range(2):
            self.assertIn("deleted", self.post("1d6", status=1).stderr)
        self.assertEqual(self.server.requests, ["GET", "POST"])
        self.assertEqual(self.json("share", "show", "--json")["state"], "dead")


class Secrets(ShareTest):
    def setUp(self):
        super().setUp()
        self.share()

    def test_reach_no_post_or_export(self):
        self.cli("roll", "--secret", "1d6", status=2)
        self.assertIn("Ambush", self.post("1d20 # Ambush", "--secret").stdout)
        self.cli("game", "roll", "vampire-v5", "pool", "--then=willpower:0", "--faces=2,7,3,1,6,9", "--post", "--secret")
        self.post("/gmroll 1d20 Ambush")
        action = {"name": "Ambush", "check": "1d20"}
        self.cli("sheet", "roll", self.write_sheet(actions=[{**action, "secret": True}]), "Ambush", "--post")
        self.cli("sheet", "roll", self.write_sheet(secret=True, actions=[action]), "Ambush", "--post")
        self.assertEqual(self.server.requests, ["GET"])
        self.assertNotRegex(self.exports(), "Ambush|Dice pool")

        # Each is secret by its own line, whatever becomes of the others.
        self.log.write_text("".join(line for line in self.log.read_text().splitlines(True) if '"dice"' in line))
        self.assertNotRegex(self.exports(), "Ambush|Dice pool")
        self.assertEqual(len(self.json("log", "export", "--format=json", "--private")["rolls"]), 6)


class Creatures(ShareTest):
    """The numbers that must not come out are chosen to be found nowhere else."""

    HIDDEN = r"(?<![\w.:#-])(731|613|547|389|977|d12|Pack)(?![\w-])"

    def setUp(self):
        super().setUp()
        self.share()
        save = {"name": "Dexterity save", "kind": "save"}
        self.troll = {
            "name": "Troll", "rules": "dnd5e", "creature": True, "defense": "547",
            "damage_changes": [{"type": "fire", "effect": "resistant"}],
            "toggles": [{"name": "Pack", "damage": [{"formula": "389"}]}],
            "actions": [
                {"name": "Claw", "kind": "attack", "check": "1d20+731", "damage": [{"formula": "1d12+613", "type": "slashing"}]},
                {"name": "Claws", "steps": [{"action": "Claw", "count": "2"}]},
                {"name": "Spit", "save": {"action": save["name"], "dc": "977", "success": "half"},
                 "damage": [{"formula": "1d12+613", "type": "acid"}]},
                {**save, "check": "1d20+731"}]}
        self.mira = self.write_sheet("mira.json", name="Mira", rules="dnd5e", defense="15", actions=[
            {"name": "Bow", "kind": "attack", "check": "1d20+600", "damage": [{"formula": "1d8+1949", "type": "fire"}]},
            {"name": "Flame", "save": {"action": save["name"], "dc": "14", "success": "half"},
             "damage": [{"formula": "1d8+3903", "type": "fire"}]},
            {**save, "check": "1d20+2"}])

    def fight(self):
        troll = self.write_sheet("troll.json", **self.troll)
        for arguments in ((troll, "Claw", "--target=547", "--with=Pack", "--faces=10,4"),
                          (troll, "Claws", "--against", self.mira, "--faces=10,4,11,5"),
                          (troll, "Spit", "--against", self.mira, "--faces=4,9"),
                          (self.mira, "Bow", "--against", troll, "--faces=12,5"),
                          (self.mira, "Flame", "--against", troll, "--faces=5,8")):
            self.cli("sheet", "roll", *arguments, "--post")
        return "".join(self.server.bodies)

    def test_give_only_totals_and_outcomes(self):
        for text in (self.fight(), *(self.cli("log", "export", "--format", name).stdout for name in FORMATS)):
            self.assertNotRegex(text, self.HIDDEN)
            self.assertNotRegex(text, r"resist|\bnan\b")
            for told in ("741", "1006", "739", "1954", "600"):
                self.assertIn(told, text)
        self.assertIn("Hit", self.server.titles()[0])

    def test_a_game_tells_no_reading_that_gives_a_number_away(self):
        def post(rules, action, *arguments):
            sheet = self.write_sheet(rules=rules, creature=True, actions=[{"name": "Try", **action}])
            shown = self.cli("sheet", "roll", sheet, "Try", "--post", *arguments).stdout
            embed = self.server.embeds()[-1]
            return shown, embed["title"] + embed["description"] + embed["footer"]["text"]

        shown, posted = post("shadowdark", {"game_check": "check"}, "--faces=13")
        self.assertIn("Natural", shown)
        self.assertNotIn("Natural", posted)
        shown, posted = post("fate", {"kind": "check", "check": "4dF+3"}, "--target=1", "--faces=1,1,0,0")
        self.assertIn("4 shifts", shown)
        self.assertNotIn("shifts", posted)
        self.assertIn("**5**", posted)

    def test_a_secret_target_is_left_out(self):
        lurker = self.write_sheet("lurker.json", **{**self.troll, "name": "Lurker", "secret": True})
        troll = self.write_sheet("troll.json", **self.troll)
        self.cli("sheet", "roll", self.mira, "Flame", "--against", lurker, "--against", troll, "--post",
                 "--faces=5,8,9")
        self.cli("sheet", "roll", self.mira, "Bow", "--against", lurker, "--post", "--faces=12,5")
        self.assertIn("Troll", self.server.embeds()[0]["description"])
        self.assertNotRegex("".join(self.server.bodies) + self.exports(), "Lurker|" + self.HIDDEN)

    def test_can_be_shown_whole(self):
        self.troll["veiled"] = False
        self.assertEqual(set(re.findall(self.HIDDEN, self.fight())) - {"d12"}, {"731", "613", "547", "389", "977", "Pack"})
