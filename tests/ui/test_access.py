"""The window by screen reader, by keyboard and on a phone."""

import subprocess
import unittest

import pyatspi

from harness import BUTTON, ENTRY, WindowTest, has_state, wait_for, walk, xdotool
from screens import Screens

# Without a compositor GTK draws a border of 5 px in place of a shadow.
PHONE_WIDTH = 360 + 2 * 5

CONTROL = (*BUTTON, *ENTRY, "check box", "combo box", "link", "page tab", "radio button", "slider",
           "spin button", "switch")
# A window, a list's row or a picture that takes the focus must say what it is too.
FOCUSED_THING = ("dialog", "frame", "image", "list item")


def get_name(node):
    labels = (relation.getTarget(0).name for relation in node.getRelationSet()
              if relation.getRelationType() == pyatspi.RELATION_LABELLED_BY)
    name = node.name or next(labels, "")
    # Older GTK gives a nameless widget the name of its type.
    return "" if name.startswith(("Gtk", "Adw", "Alea")) and " " not in name and name != "Alea" else name.strip()


def is_named(node):
    role = node.getRoleName()
    if role == "list item":
        return any(get_name(inner) for inner in walk(node))
    # GTK builds a menu button or an entry from two controls, and one name serves both.
    return get_name(node) or (role in CONTROL and any(
        part.getRoleName() in CONTROL and get_name(part) for part in [*ancestors(node), *node]))


def ancestors(node):
    while (node := node.parent) is not None:
        yield node


def is_control(node):
    role = node.getRoleName()
    return role in CONTROL or (role in FOCUSED_THING and has_state(node, pyatspi.STATE_FOCUSABLE))


def is_laid_out(node):
    """Older GTK also lists what has never been shown, and so has not been filled in."""
    return node.queryComponent().getExtents(pyatspi.WINDOW_COORDS).width > 0


def describe(node):
    return f"{node.getRoleName()} in {' < '.join(filter(None, (outer.name for outer in ancestors(node))))}"


class EveryScreen(Screens):
    """One tour serves both checks, as it takes a minute. Portuguese has the longer words."""

    language = "pt_BR"

    def test_names_its_controls_and_fits_a_phone_with_large_text(self):
        def list_nameless():
            controls = list(filter(is_control, walk(root)))
            found = [describe(node) for node in controls if not is_named(node) and is_laid_out(node)]
            return len(controls) > 1 and {screen: found}

        faults = {}
        self.use_large_text()
        for screen, root in self.visit(360, 700):
            faults.update(wait_for(list_nameless, f"the controls of {screen}"))
            geometry = dict(item.split("=") for item in xdotool("getwindowfocus", "getwindowgeometry", "--shell"))
            if int(geometry["WIDTH"]) > PHONE_WIDTH:
                faults[screen].append(f"{geometry['WIDTH']} px wide")
        self.assertEqual({screen: found for screen, found in faults.items() if found}, {})


class Keyboard(WindowTest):
    def test_tab_goes_round_the_window_in_both_directions(self):
        def hear(event):
            if event.detail1:
                focused.append(event.source)

        focused = []
        pyatspi.Registry.registerEventListener(hear, "object:state-changed:focused")
        self.addCleanup(pyatspi.Registry.deregisterEventListener, hear, "object:state-changed:focused")
        self.store_sheet("paladin.json")
        self.start()
        self.find(BUTTON, "Warhammer")
        self.roll("2d6")
        self.logged(1)

        def list_unreached():
            while focused:
                node = focused.pop()
                reached.update(map(get_name, [node, *ancestors(node)]))
            return [control for control in ("Dice notation", "Add a d20", "Main Menu", "Warhammer")
                    if not any(control in name for name in reached)]

        for key in "Tab", "shift+Tab":
            # Rolling again, once every key has been handled, parts one direction from the other.
            self.key("ctrl+l", "ctrl+r")
            self.logged(2 if key == "Tab" else 3)
            focused.clear()
            reached = set()
            self.key(*[key] * 80)
            self.wait_equal(list_unreached, [])


@unittest.skipIf(subprocess.run(["pkg-config", "--atleast-version=4.14", "gtk4"]).returncode != 0,
                 "GTK announces only since 4.14")
class Announcements(WindowTest):
    def test_a_roll_is_announced_as_a_sentence(self):
        def hear(event):
            heard.append(event.any_data)

        heard = []
        pyatspi.Registry.registerEventListener(hear, "object:announcement")
        self.addCleanup(pyatspi.Registry.deregisterEventListener, hear, "object:announcement")
        self.start()
        self.roll("2d1+3 # Dagger")
        self.wait_equal(lambda: heard, ["Dagger. Total 5."])
