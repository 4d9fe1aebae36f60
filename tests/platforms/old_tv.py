"""Show a page in Qt 5.12's Chromium 69: `old_tv.py URL`, in the environment that has PyQt5.

It runs each line of its input as JavaScript, and prints the result as a line of JSON.
"""

import json
import sys

from PyQt5.QtCore import QSocketNotifier, QUrl
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineView
from PyQt5.QtWidgets import QApplication

errors = []


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):
        if message.startswith("Uncaught"):
            errors.append(f"{source}:{line}: {message}")


def answer(value):
    print(json.dumps({"value": value, "errors": errors}), flush=True)


def run_a_line():
    if not (line := sys.stdin.readline()):
        application.quit()
    elif line.startswith("picture "):
        answer(view.grab().save(line.removeprefix("picture ").strip()))
    else:
        page.runJavaScript(json.loads(line), answer)


application = QApplication(sys.argv[:1])
view = QWebEngineView()
view.setPage(page := Page(view))
view.resize(1280, 720)
view.show()
view.load(QUrl(sys.argv[1]))
notifier = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
notifier.activated.connect(run_a_line)
application.exec()
