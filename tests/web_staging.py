"""A real server, and the pages that look at it."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import expect

import fracas
from fracas.play.storage.saves import Saves

PATIENCE_MS = 30_000
# Another loopback address stands in for the local network.
NETWORK = "127.0.0.2"
ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")


def fighter(name, side, more="", attack=None, tactics="plain"):
    """A FASERIP sheet that is Good at everything: 40 Health, and 46/76/98 on the column."""
    armed = (
        f'[[fighters.attacks]]\nname = {json.dumps(attack)}\ntype = "force"\ndamage = 7\n' if attack else ""
    )
    keys = {"name": name, "side": side, "tactics": tactics} | dict.fromkeys(ABILITIES, "Good")
    written = "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
    return f"[[fighters]]\n{written}{more}\n{armed}"


def faserip(*fighters, title="A test"):
    return f'system = "faserip"\ntitle = {json.dumps(title)}\n' + "".join(fighters)


BRAWL = faserip(
    fighter("Wren", "heroes", attack="Sling"),
    fighter("Moss", "heroes"),
    fighter("Thug", "crooks", "count = 2"),
)
WREN_ACTS = ("skip", "init wren 90 moss 70 t1 30 t2 20")
"""From the start of the brawl to Wren's choice of action."""


def launch(playwright):
    """The Chromium on PATH, or else Playwright's own."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser")
    )


class Reply(NamedTuple):
    status: int
    text: str
    headers: dict[str, str]

    @property
    def json(self):
        return json.loads(self.text)


def fetch(url, body=None, **headers):
    """A GET or, with a body, a POST."""
    _, address, path, query, _ = urlsplit(url)
    if isinstance(body, dict):
        body, headers = json.dumps(body), {"Content_Type": "application/json"} | headers
    with closing(HTTPConnection(address, timeout=PATIENCE_MS / 1000)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", f"{path}?{query}".rstrip("?"), body, named)
        response = connection.getresponse()
        return Reply(response.status, response.read().decode(), dict(response.getheaders()))


class Server:
    def __init__(self, folder, python=sys.executable):
        self.folder, self.port, self.python = folder, 0, python
        self.start()

    def start(self):
        options = ["--port", str(self.port), "--data", str(self.folder), "--network", NETWORK, "--no-browser"]
        command = [self.python, "-m", "fracas", "serve", *options]
        with (self.folder / "stderr.txt").open("a") as errors:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True)
        printed = self.process.stdout.readline()
        assert "http://" in printed, self.errors()
        self.home = printed.split()[-1]
        self.port = urlsplit(self.home).port

    def kill(self):
        with self.process:
            self.process.kill()

    def errors(self):
        return (self.folder / "stderr.txt").read_text()

    def fight(self, encounter, *lines, seed=1):
        """Starts an example or a file's text, plays these lines, and returns the GM's address for it."""
        loaded = fracas.loads(encounter) if "\n" in encounter else fracas.load(encounter)
        with closing(Saves(self.folder)) as saves:
            live = saves.start(loaded, "fight", seed)
            for line in lines:
                live.say(line)
        return f"{self.home}/fight/{live.journal.name}"

    def invite(self, fight):
        """Shows the players this fight, and returns their links by hero."""
        assert fetch(f"{fight}/show", {"shown": True}).status == 200
        found = re.findall(
            r'value="(http[^"]+)" aria-label="Link for ([^"]+)"', fetch(f"{self.home}/players").text
        )
        return {hero: link for link, hero in found}


def ticket_in(url):
    return re.search(r'data-ticket="(\w*)"', fetch(url).text)[1]


class Screen:
    """The GM's page of a fight, or a player's."""

    def __init__(self, page, url=None):
        self.page = page
        if url:
            page.goto(url)
        page.wait_for_selector("body[data-connected]")
        self.prompt, self.log = self.region("prompt"), self.region("log")
        self.notice = page.locator("#notice p")

    def region(self, name):
        return self.page.locator(f"[data-region={name}]")

    def row(self, name):
        return self.page.locator(".order li").filter(has=self.page.get_by_text(name, exact=True))

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def ticket(self):
        return self.page.get_attribute("#answer", "data-ticket")

    def moved_by(self, act):
        before = self.ticket()
        act()
        moved = f'#answer:not([data-ticket="{before}"]), #notice:not([hidden])'
        self.page.wait_for_selector(moved, state="attached")
        assert not (refusal := self.notice.text_content()), refusal

    def type(self, words):
        """Wherever the cursor is."""
        self.page.keyboard.insert_text(words)
        self.page.keyboard.press("Enter")

    def say(self, *lines):
        for line in lines:
            self.moved_by(lambda line=line: self.type(line))

    def click(self, name):
        self.moved_by(self.button(name).click)

    def press(self, key):
        self.moved_by(lambda: self.page.keyboard.press(key))

    def is_asked(self, words):
        expect(self.prompt).to_contain_text(words)
