"""A board as the pupil meets it: pixels, buttons and the pointer."""

from playwright.sync_api import expect

RED, BLACK = [255, 0, 0], [0, 0, 0]
PIXEL = "(c, [x, y]) => [...c.getContext('2d').getImageData(x, y, 1, 1).data]"


class BoardView:
    """The board in a cell's output, which shows all of its `rows` × `cols` cells."""

    def __init__(self, nb, cell, rows=60, cols=100, *, nth=0):
        self.page, self.rows, self.cols = nb.page, rows, cols
        self.root = nb.output(cell).locator(".lifelab-board").nth(nth)
        self.surface = self.root.locator(".lifelab-surface").first
        self.canvas = self.root.locator("canvas").first
        self.root.wait_for(state="attached")
        self.scroll_to()
        expect(self.surface).to_have_attribute("data-ready", "")

    def scroll_to(self):
        self.root.evaluate("board => board.scrollIntoView({block: 'start'})")
        self.settle()

    def settle(self):
        """Wait until the page has stopped scrolling and laying out."""
        before = None
        while (box := self.canvas.bounding_box()) != before:
            before = box
            self.page.wait_for_timeout(100)

    def button(self, label):
        return self.root.locator("button").get_by_text(label, exact=True).first

    def point(self, row, col):
        """The middle of a cell, on the page."""
        box = self.canvas.bounding_box()
        return (
            box["x"] + (col + 0.5) * box["width"] / self.cols,
            box["y"] + (row + 0.5) * box["height"] / self.rows,
        )

    def click(self, row, col, **options):
        self.page.mouse.click(*self.point(row, col), **options)

    def drag(self, start, end):
        """In one jump, as the fastest hand would."""
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(*end))
        self.page.mouse.up()

    def wait_for_colour(self, row, col, colour):
        self.page.wait_for_function(
            f"""([c, row, col, rows, cols, colour]) => {{
                const at = [(col + 0.4) * c.width / cols, (row + 0.4) * c.height / rows];
                return String(({PIXEL})(c, at)) === String([...colour, 255]);
            }}""",
            arg=[self.canvas.element_handle(), row, col, self.rows, self.cols, colour],
        )

    def pixel(self, x, y):
        return self.canvas.evaluate(PIXEL, [x, y])[:3]

    def generation(self):
        return int(self.root.locator(".lifelab-readout b").first.inner_text())

    def wait_for_generation(self, least):
        self.page.wait_for_function(
            "([b, least]) => +b.querySelector('.lifelab-readout b').textContent >= least",
            arg=[self.root.element_handle(), least],
        )
