"""A program's accessibility tree, as a screen reader gets it over AT-SPI.

pyatspi makes several calls for each node that it walks past, which takes seconds for a window. This
asks for all the nodes in one call, afresh for each search.
"""

import os
from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import dbus
import gi
from dbus.mainloop.glib import DBusGMainLoop

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib

DEADLINE = 60
MAX_READINGS = 10

REGISTRY = "org.a11y.atspi.Registry"
ROOT_PATH = "/org/a11y/atspi/accessible/root"
# Roles that are newer than Debian 12's AT-SPI.
NEWER_ROLES = {130: "switch"}


class Gone(Exception):
    """The widget, or the whole program, went away while it was being looked at."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


@cache
def get_bus():
    return dbus.bus.BusConnection(os.environ["AT_SPI_BUS_ADDRESS"], mainloop=DBusGMainLoop())


def call(owner, path, method, signature="", *arguments):
    interface, _, member = method.rpartition(".")
    try:
        return get_bus().call_blocking(owner, path, interface, member, signature, arguments, DEADLINE)
    except dbus.DBusException as error:
        raise Gone(f"{method} of {path}: {error}") from None


def receive_events():
    while GLib.MainContext.default().iteration(False):
        pass


@cache
def name_role(number):
    return NEWER_ROLES.get(number) or Atspi.role_get_name(number)


def includes_state(states, state):
    word, bit = divmod(getattr(Atspi.StateType, state.upper()), 32)
    return bool(states[word] >> bit & 1)


class Node:
    """A widget. Whatever is read from it is how it is now."""

    def __init__(self, owner, path, role=None):
        self.owner, self.path, self.known_role = owner, path, role

    def __eq__(self, other):
        return isinstance(other, Node) and (self.owner, self.path) == (other.owner, other.path)

    def __hash__(self):
        return hash(self.path)

    def call(self, method, *arguments):
        return call(self.owner, self.path, f"org.a11y.atspi.{method}", *arguments)

    def get(self, interface, name):
        return call(self.owner, self.path, "org.freedesktop.DBus.Properties.Get", "ss",
                    f"org.a11y.atspi.{interface}", name)

    @property
    def role(self):
        self.known_role = self.known_role or name_role(self.call("Accessible.GetRole"))
        return self.known_role

    @property
    def name(self):
        return str(self.get("Accessible", "Name"))

    @property
    def description(self):
        return str(self.get("Accessible", "Description"))

    @property
    def parent(self):
        owner, path = self.get("Accessible", "Parent")
        return Node(owner, path) if owner == self.owner else None

    @property
    def children(self):
        return [Node(*child) for child in self.call("Accessible.GetChildren")]

    @property
    def labels(self):
        return [Node(*target) for kind, targets in self.call("Accessible.GetRelationSet")
                if kind == Atspi.RelationType.LABELLED_BY for target in targets]

    @property
    def box(self):
        """Within its window."""
        return Box(*map(int, self.call("Component.GetExtents", "u", Atspi.CoordType.WINDOW)))

    @property
    def text(self):
        return str(self.call("Text.GetText", "ii", 0, self.get("Text", "CharacterCount")))

    @text.setter
    def text(self, text):
        self.call("EditableText.SetTextContents", "s", text)

    @property
    def value(self):
        return float(self.get("Value", "CurrentValue"))

    @value.setter
    def value(self, value):
        call(self.owner, self.path, "org.freedesktop.DBus.Properties.Set", "ssv", "org.a11y.atspi.Value",
             "CurrentValue", float(value))

    def has_state(self, state):
        return includes_state(self.call("Accessible.GetState"), state)

    def activate(self):
        self.call("Action.DoAction", "i", 0)


class Item(NamedTuple):
    """A node as it was at one moment, in the layout of org.a11y.atspi.Cache."""

    reference: tuple
    application: tuple
    parent_reference: tuple
    index_in_parent: int
    n_children: int
    interfaces: list
    name: str
    role_number: int
    description: str
    states: list

    @property
    def role(self):
        return name_role(self.role_number)

    @property
    def node(self):
        return Node(*self.reference, self.role)

    def has_state(self, state):
        return includes_state(self.states, state)


def read_items(owner):
    items = call(owner, "/org/a11y/atspi/cache", "org.a11y.atspi.Cache.GetItems")
    return {item[0][1]: Item(*item) for item in items}


surveyed = set()


def make_missing_items():
    """For what was surveyed since the last call. A hidden widget's item can pass for that of a new
    widget in its place, until the new one is asked for."""
    while surveyed:
        with suppress(Gone):
            list(walk(surveyed.pop()))


def survey(root):
    """The items of a node and of all that is in it, in the order of the tree."""
    def list_children(path):
        known = sorted(families[path], key=lambda child: child.index_in_parent)
        if path in items and [child.index_in_parent for child in known] == list(range(items[path].n_children)):
            return [child.reference[1] for child in known]
        # GTK keeps the items of widgets that it has hidden, and makes others only when it is asked.
        return [child.path for child in Node(root.owner, path).children]

    def walk_paths(path):
        yield path
        for child in list_children(path):
            yield from walk_paths(child)

    surveyed.add(root)
    # Asking for children makes the items that were missing, so a second reading has them.
    for _ in range(MAX_READINGS):
        items = read_items(root.owner)
        families = defaultdict(list)
        for item in items.values():
            if item.has_state("visible"):
                families[item.parent_reference[1]].append(item)
        with suppress(Gone):
            paths = [path for path in walk_paths(root.path) if path != ROOT_PATH]
            if all(path in items for path in paths):
                return [items[path] for path in paths]
    raise Gone(f"{root.path} is gone, or keeps changing")


def walk(node):
    """Makes a call for each node, so it suits only small widgets."""
    yield node
    for child in node.children:
        yield from walk(child)


def find_program(pid):
    def get_pid(owner):
        return call(dbus.BUS_DAEMON_NAME, dbus.BUS_DAEMON_PATH,
                    "org.freedesktop.DBus.GetConnectionUnixProcessID", "s", owner)

    return next((app for app in Node(REGISTRY, ROOT_PATH).children if get_pid(app.owner) == pid), None)


def listen(signal, hear):
    """Calls hear(node, detail, number, value) for a signal of org.a11y.atspi.Event.Object, such as
    "StateChanged". Returns the function that ends this."""
    def receive(detail, number, _, value, *rest, owner, path):
        hear(Node(owner, path), detail, number, value)

    match = get_bus().add_signal_receiver(receive, signal, "org.a11y.atspi.Event.Object",
                                          sender_keyword="owner", path_keyword="path")
    # Newer GTK sends no events until the registry knows of a listener.
    call(REGISTRY, "/org/a11y/atspi/registry", f"{REGISTRY}.RegisterEvent", "sass", f"Object:{signal}", [], "")
    return match.remove
