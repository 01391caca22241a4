"""A sheet outlives the file of its game."""

import json

from harness import CliTest

SPARKS = {
    "format": "alea-game", "version": 1, "id": "sparks", "name": "Sparks",
    "checks": {
        "try": {
            "label": "Try", "inputs": {"pool": {"label": "Pool", "min": 1, "max": 9}},
            "dice": {"sparks": {"count": "pool", "sides": 6}},
            "values": {"hits": "count(sparks, face >= 5) + taken('fan')"}, "readings": {"hits": "Hits"},
            "outcomes": {"out": {"label": "Out", "tone": "bad"},
                         "lit": {"label": "Lit", "tone": "good", "when": "hits > 0"}},
            "follow_ups": {"fan": {"label": "Fan"}}},
        "dare": {"like": "try", "dice": {"sparks": {"sides": 8}}}},
    "sheet": {"values": [{"name": "grit", "formula": "3"}],
              "toggles": [{"name": "Help", "inputs": {"pool": "1"}}],
              "actions": [{"name": "Dare", "kind": "check", "game_check": "dare", "inputs": {"pool": "@grit"}}]},
}


class MissingGame(CliTest):
    def setUp(self):
        super().setUp()
        self.game = self.data / "games" / "sparks.json"
        self.game.parent.mkdir(parents=True)
        self.game.write_text(json.dumps(SPARKS))
        self.cli("sheet", "import", self.write_sheet(rules="sparks", **SPARKS["sheet"]))
        self.stored, = (self.data / "sheets").glob("*.json")

    def dare(self, *options):
        return self.json("sheet", "roll", "Test", "Dare", "--json", *options)

    def test_its_dice_are_thrown_unjudged(self):
        judged = self.dare("--faces=8,2,5")
        self.game.unlink()
        roll = self.dare("--faces=8,2,5")
        self.assertEqual((judged["verdict"], roll["verdict"]), ("success", None))
        self.assertEqual((roll["check"]["totals"], roll["check"]["dice"]), ([2], judged["check"]["dice"]))
        self.assertEqual(self.dare("--with=Help", "--faces=8,2,5,7")["check"]["totals"], [3])
        self.assertIn("“sparks” is missing", self.cli("sheet", "roll", "Test", "Dare").stderr)

        self.game.write_text(json.dumps(SPARKS))
        self.assertEqual(self.dare("--faces=1,1,1")["verdict"], "failure")

    def test_a_damaged_copy_of_its_checks_only_stops_the_button(self):
        self.game.unlink()
        sheet = json.loads(self.stored.read_text())
        sheet["game_checks"]["dare"]["dice"] = 7
        self.stored.write_text(json.dumps(sheet))
        self.assertIn("needs the game", self.cli("sheet", "roll", "Test", "Dare", status=1).stderr)
