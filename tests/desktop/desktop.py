"""The servers of a desktop, started for one test on the display and bus of tests/ui/headless."""

import os
import signal
import subprocess
import tempfile
from pathlib import Path

import dbus

import accessibility
from harness import DEADLINE, WindowTest, wait_for, xdotool

APP_ID = "io.github.alea_dice.Alea"


def end(process):
    process.send_signal(signal.SIGCONT)
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class DesktopTest(WindowTest):
    def setUp(self):
        super().setUp()
        # Nothing is held still, and nothing is faked.
        self.preload = ""
        self.runtime = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env.update(XDG_RUNTIME_DIR=str(self.runtime), PULSE_SERVER=f"unix:{self.runtime}/pulse/native",
                        DBUS_SYSTEM_BUS_ADDRESS=self.env["DBUS_SESSION_BUS_ADDRESS"])
        self.start_accessibility_bus()

    def tearDown(self):
        """Alea goes before the servers that it uses."""
        self.stop()

    @property
    def system_env(self):
        """For the system's programs, whichever GTK Alea has, and whose warnings are not ours."""
        return {**self.env, "G_DEBUG": "", "GDK_DEBUG": "", "XDG_DATA_DIRS": "/usr/share"}

    def call(self, *command, **options):
        done = subprocess.run(command, **{"env": self.system_env, "capture_output": True, "text": True,
                                          "timeout": DEADLINE, **options})
        self.assertEqual(done.returncode, 0, f"{command}: {done.stderr}")
        return done.stdout

    def serve(self, *command, until=lambda: True, **options):
        """Starts a program, which is ended with the test, and waits until it is ready."""
        def is_ready():
            self.assertIsNone(process.poll(), f"{command[0]} ended: {output.read_text()}")
            return until()

        output = self.home / f"{Path(command[0]).name}.out"
        with output.open("a") as file:
            process = subprocess.Popen(command, **{"env": self.system_env, "stdin": subprocess.DEVNULL,
                                                   "stdout": file, "stderr": file, **options})
        self.addCleanup(end, process)
        wait_for(is_ready, lambda: f"{command[0]}: {output.read_text()}")
        return process

    def serve_name(self, name, *command, **options):
        bus = dbus.SessionBus()
        wait_for(lambda: not bus.name_has_owner(name), f"the last test's {name} to go")
        return self.serve(*command, until=lambda: bus.name_has_owner(name), **options)

    def start_accessibility_bus(self):
        """A bus apart from the session's, which programs have to ask for."""
        del self.env["AT_SPI_BUS_ADDRESS"]
        self.serve_name("org.a11y.Bus", "/usr/libexec/at-spi-bus-launcher", "--launch-immediately")
        os.environ["AT_SPI_BUS_ADDRESS"] = dbus.SessionBus().call_blocking(
            "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", "", ())
        accessibility.get_bus.cache_clear()
        accessibility.get_bus().set_exit_on_disconnect(False)

    def start_sound_server(self):
        def answers():
            return subprocess.run(["pactl", "get-sink-mute", "null"], env=self.system_env,
                                  capture_output=True, timeout=DEADLINE).returncode == 0

        return self.serve("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no",
                          "-L", "module-native-protocol-unix",
                          "-L", "module-null-sink sink_name=null rate=48000", until=answers)

    def set_preferences(self, *lines):
        self.write("config/glib-2.0/settings/keyfile", "\n".join(["[io/github/alea_dice/Alea]", *lines, ""]))

    def start_portals(self):
        self.serve_name("org.freedesktop.impl.portal.PermissionStore", "/usr/libexec/xdg-permission-store")
        self.serve_name("org.freedesktop.portal.Documents", "/usr/libexec/xdg-document-portal")
        self.portal = self.serve_name("org.freedesktop.impl.portal.desktop.gtk",
                                      "/usr/libexec/xdg-desktop-portal-gtk")
        self.serve_name("org.freedesktop.portal.Desktop", "/usr/libexec/xdg-desktop-portal")

    def choose_in_portal(self, title, path):
        """The chooser must be the portal's window, not one of Alea's. Given a folder, it keeps the name
        that is suggested. Returns the file."""
        def find_chooser():
            return xdotool("search", "--all", "--onlyvisible", "--pid", self.portal.pid, "--name", f"^{title}$")

        def list_nodes(roles):
            program = accessibility.find_program(self.portal.pid)
            return [node for node in walk_shown(program) if node.role in roles] if program else []

        def set_path():
            for entry in list_nodes(("text",)):
                if entry.has_state("focused"):
                    chosen = path / Path(entry.text).name if path.is_dir() else path
                    entry.text = str(chosen)
                    return entry.text == str(chosen) and chosen

        def accept():
            for button in list_nodes(("push button",)):
                if button.name in ("Open", "Save", "Select") and button.has_state("sensitive"):
                    button.activate()
            return not find_chooser()

        xdotool("windowfocus", "--sync", wait_for(find_chooser, f"the portal's {title}")[-1])
        self.key("ctrl+l")
        file = wait_for(set_path, "the chooser's field")
        wait_for(accept, "the chooser to accept the path")
        xdotool("windowfocus", "--sync", self.window)
        return file


def walk_shown(node):
    for child in node.children:
        if child.role not in ("table", "list box") and child.has_state("showing"):
            yield child
            yield from walk_shown(child)
