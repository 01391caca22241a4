"""The window on Wayland at scale 2, with a Brazilian keyboard. Weston is a window on the X screen."""

import re
import subprocess

from desktop import APP_ID, DesktopTest
from harness import BUTTON, DEADLINE, LABEL, wait_for, xdotool


class Wayland(DesktopTest):
    def setUp(self):
        def find_weston():
            ready = (self.runtime / "wayland-alea").exists()
            return ready and re.findall(r"window id (\d+)", (self.home / "weston.out").read_text())

        super().setUp()
        self.call("setxkbmap", "br")
        config = self.write("weston.ini", "[keyboard]\nkeymap_layout=br\n")
        self.serve("weston", "--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman", "--scale=2",
                   "--width=640", "--height=450", "--socket=wayland-alea", "--idle-time=0", f"--config={config}",
                   until=find_weston)
        self.weston, = find_weston()
        # If Weston got the focus later, it would take the keyboard from Alea and not give it back.
        xdotool("windowfocus", "--sync", self.weston)
        del self.env["DISPLAY"]
        self.env.update(WAYLAND_DISPLAY="wayland-alea", GDK_BACKEND="wayland", WAYLAND_DEBUG="client")

    def find_window(self, title):
        return self.weston

    def wait_for_message(self, pattern):
        wait_for(lambda: re.search(pattern, self.errors.read_text()), f"{pattern} between Alea and Weston")

    def wait_for_scale(self):
        """The window is drawn with two pixels to each of its own."""
        self.wait_equal(lambda: self.app.children[0].box.width, 640)
        self.wait_for_message(r"create_buffer\(.*, 1280, 900,")

    def paste(self):
        return subprocess.run(["wl-paste"], env=self.system_env, capture_output=True, text=True,
                              timeout=DEADLINE).stdout

    def test_type_with_dead_keys_copy_and_paste(self):
        self.start()
        self.wait_for_message(re.escape(f'set_app_id("{APP_ID}")'))
        self.wait_for_scale()
        self.wait_for_message(r"wl_keyboard.\d+\.enter")

        self.type("1d1+5 # for")
        self.key("ccedilla", "a", "space", "a", "ccedilla", "dead_tilde", "a", "o")
        self.wait_equal(self.typed, "1d1+5 # força ação")
        self.key("Return")
        self.assertEqual(self.logged(1)[0]["label"], "força ação")
        self.find(LABEL, "força ação")
        self.key("ctrl+shift+c")
        self.wait_for_message("set_selection")
        wait_for(lambda: self.paste().startswith("força ação (1d1+5)"), "the roll on the clipboard")

        self.serve("wl-copy", "--foreground", "2d8+3", until=lambda: self.paste() == "2d8+3\n")
        wait_for(self.focused, "the focus to come back")
        self.key("ctrl+v")
        self.wait_equal(self.typed, "2d8+3")

    def test_a_click_lands_where_a_button_is_drawn(self):
        def click():
            box = self.find(BUTTON, "Add a d12").box
            xdotool("mousemove", "--window", self.weston, 2 * box.x + box.width, 2 * box.y + box.height, "click", 1)

        self.start()
        self.wait_for_scale()
        click()
        self.wait_equal(self.typed, "1d12")
        self.key("Return")
        self.logged(1)
        self.choose("Main Menu", "b")
        self.enter_dialog("Backup")
