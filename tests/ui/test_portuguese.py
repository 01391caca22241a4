"""Both programs under a real Brazilian locale, where the decimal sign is a comma."""

import json

from harness import LABEL, wait_for
from screens import Screens

FIRST_SKILLS = ["Acrobacia", "Arcanismo", "Atletismo", "Atuação", "Enganação"]


class Portuguese(Screens):
    language = "pt_BR"

    def test_skills_are_in_alphabetical_order(self):
        self.start()
        self.press("Try an Example Sheet")
        sheet = wait_for(lambda: self.sheets().get("Paladino"), "the sheet")
        for part, name in [("actions", "name"), ("values", "title")]:
            skills = [item[name] for item in sheet[part] if item["group"] == "Perícias"]
            self.assertEqual(skills[:5], FIRST_SKILLS)

    def test_notation_and_files_keep_the_decimal_point(self):
        self.start()
        self.fill("Dice notation", "3d1*1,5")
        self.find(LABEL, "Escreva decimais com ponto: 1.5")
        self.fill("Dice notation", "3d1*1.5")
        self.find(LABEL, "Rolar 3 dados de um lado, multiplicar por 1.5")
        self.key("Return")
        self.assertEqual(self.logged(1)[0]["totals"], [4.5])
        self.assertIn('"totals":[4.5]', self.log.read_text())

        odds = json.loads(self.cli("odds", "--json", "--at-least", "1.5", "1d4/2"))
        self.assertEqual((odds["mean"], odds["outcomes"][0]), (1.25, [0.5, 0.25]))
        self.assertIn(",4.5,", self.cli("log", "export", "--format=csv"))
