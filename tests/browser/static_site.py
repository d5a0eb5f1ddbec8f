"""A built site on a plain file server, visited by a browser that can reach no other host."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, urlsplit

from lifelab.app.site import DESKS
from tests.browser.lab import LAPTOP
from tests.browser.notebook import PANEL, Notebook, literal

SUBPATH = "school/class-9b"
# Answers "Who is working here?" whenever the site asks.
SAY_NAME = """name => setInterval(() => {
    const dialog = document.querySelector(".lifelab-words dialog[open]");
    const known = [...dialog?.querySelectorAll(".pupils button") ?? []];
    if (known.length) return known.find(button => button.textContent === name).click();
    if (!dialog) return;
    const field = dialog.querySelector("input");
    field.value = name;
    field.oninput();
    field.form.requestSubmit();
}, 50)"""


class LiteNotebook(Notebook):
    def evaluate(self, expression):
        """Pyodide's kernel ignores user_expressions, so the value comes back as printed text."""
        script = f"""async code => {{
            const kernel = {PANEL}.sessionContext.session.kernel;
            const future = kernel.requestExecute({{code, stop_on_error: false}});
            let text = "";
            future.onIOPub = message => {{ text += message.content.text ?? ""; }};
            const reply = (await future.done).content;
            if (reply.status !== "ok") throw Error(`${{code}}: ${{reply.ename}} ${{reply.evalue}}`);
            return text;
        }}"""
        return literal(self.page.evaluate(script, f"print(repr(({expression})))").strip())


class Visitor:
    """One browser profile. `outside` lists what it asked of other hosts, all of which failed.

    The site gets `name` when it asks who is working. With None, the test has to answer.
    """

    def __init__(self, browser, url, name="Lea", **options):
        self.url = url
        self.outside = []
        # Other hosts are sent to the site's server as their proxy, which has only errors for them.
        server = urlsplit(url)
        proxy = {"server": f"http://{server.netloc}", "bypass": server.hostname}
        self.context = browser.new_context(viewport=LAPTOP, proxy=proxy, **options)
        if name:
            self.context.add_init_script(f"({SAY_NAME})({name!r})")
        self.context.set_default_timeout(120_000)
        self.context.on("request", self._note)

    def _note(self, request):
        if request.url.startswith("http") and urlsplit(request.url)[:2] != urlsplit(self.url)[:2]:
            self.outside.append(request.url)

    def landing_page(self):
        page = self.context.new_page()
        page.goto(self.url)
        return page

    def open(self, path):
        page = self.context.new_page()
        page.goto(f"{self.url}lab/index.html?path={quote(path)}")
        return self.notebook(page, path)

    def teachers_desk(self, language="de"):
        page = self.context.new_page()
        page.goto(f"{self.url}teacher/")
        page.locator(f"section[lang={language}] .start").click()
        return self.notebook(page, DESKS[language].as_posix())

    def notebook(self, page, path):
        nb = LiteNotebook(page, Path(path), language=None)
        nb.wait_for_kernel()
        return nb


class Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}  # noqa: RUF012

    def copyfile(self, source, target):
        content = source.read()
        self.server.sent.append((self.path, len(content)))
        with suppress(ConnectionError):  # the page has closed
            target.write(content)

    def log_message(self, *_arguments):
        pass


@contextmanager
def web_space(root):
    """Serves `root`, uncompressed. `.site_url` is SUBPATH's, `.sent` lists paths and sizes."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        server.sent = []
        server.site_url = f"http://127.0.0.1:{server.server_port}/{SUBPATH}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
