"""The dice through a real PulseAudio, recorded from its null sink."""

import array
import os
import signal
from contextlib import suppress
from pathlib import Path

from desktop import DesktopTest
from harness import DEADLINE, wait_for

RATE = 48000
FULL_SCALE = 32767
AUDIBLE = 100
MAX_PLAYBACKS = 4


class Sound(DesktopTest):
    def setUp(self):
        super().setUp()
        settings = self.home / "config/gtk-4.0/settings.ini"
        settings.write_text(settings.read_text().replace("animations=false", "animations=true"))
        self.server = self.start_sound_server()
        self.start()

    def roll(self, notation):
        self.call(os.environ["ALEA"], "--roll", notation, env=self.env)

    def start_recording(self):
        self.recording = self.home / f"{self.server.pid}.raw"
        with self.recording.open("w") as file:
            self.serve("parec", "--device=null.monitor", "--format=s16le", f"--rate={RATE}", "--channels=1",
                       "--latency-msec=20", stdout=file, until=self.read_samples)

    def read_samples(self):
        data = self.recording.read_bytes()
        return array.array("h", data[:len(data) // 2 * 2])

    def find_sound(self, silence):
        """From the first audible sample to the last, once so many seconds of silence follow."""
        samples = self.read_samples()
        loud = [index for index, sample in enumerate(samples) if abs(sample) > AUDIBLE]
        return loud and len(samples) - loud[-1] > silence * RATE and samples[loud[0]:loud[-1] + 1]

    def count_playbacks(self):
        count = 0
        for name in Path(f"/proc/{self.process.pid}/task").glob("*/comm"):
            with suppress(OSError):
                count += name.read_text() == "alea-sound\n"
        return count

    def test_a_roll_is_one_short_sound_that_does_not_clip(self):
        self.start_recording()
        self.roll("20d6")
        sound = wait_for(lambda: self.find_sound(1), "the dice")
        self.assertTrue(0.5 < len(sound) / RATE < 2, f"{len(sound) / RATE} s")
        self.assertTrue(0.1 < max(map(abs, sound)) / FULL_SCALE < 0.7, f"a peak of {max(map(abs, sound))}")
        self.wait_equal(self.count_playbacks, 0)

    def test_sound_comes_back_with_its_server(self):
        self.start_recording()
        self.roll("20d6")
        wait_for(lambda: self.find_sound(0), "the dice")
        self.server.kill()
        self.server.wait()
        self.roll("20d6")
        self.logged(2)
        self.wait_equal(self.count_playbacks, 0)

        self.server = self.start_sound_server()
        self.start_recording()
        self.roll("20d6")
        wait_for(lambda: self.find_sound(1), "the dice")

    def test_a_stuck_server_holds_up_neither_rolls_nor_quitting(self):
        self.server.send_signal(signal.SIGSTOP)
        for count in range(1, MAX_PLAYBACKS + 3):
            self.roll("20d6")
            self.logged(count)
            self.wait_equal(self.count_playbacks, min(count, MAX_PLAYBACKS))
        self.server.send_signal(signal.SIGCONT)
        self.wait_equal(self.count_playbacks, 0)

        self.server.send_signal(signal.SIGSTOP)
        self.roll("20d6")
        wait_for(self.count_playbacks, "a sound that waits")
        self.key("ctrl+q")
        self.assertEqual(self.process.wait(DEADLINE), 0)
