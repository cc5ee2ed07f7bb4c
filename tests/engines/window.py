"""A page of the site in a browser that Selenium drives, worked with a real pointer."""

from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from tests.support.needs import ROOT
from tests.support.waiting import PATIENCE, wait_until

_READER = (ROOT / "tests/browser/read_canvas.js").read_text().replace("export default ", "")
_READ_CANVAS = f"{_READER}; return readCanvas(arguments[0]);"
_WATCH = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
    addEventListener("pointermove", (e) => { window.lastPointer = [e.screenX, e.screenY]; }, true);
"""
_VIEW = """
    return new Promise(requestAnimationFrame).then(() => {
        const board = document.getElementById("board");
        const {left, top} = board.getBoundingClientRect();
        const [x, y, side] = board.dataset.view.split(" ").map(Number);
        return [left + x, top + y, side];
    });
"""


class Window:
    def __init__(self, driver, right_click):
        """`right_click()` presses and releases the right button where the pointer is."""
        self.driver = driver
        self._right_click = right_click
        driver.set_script_timeout(PATIENCE)

    def open(self, url):
        self.driver.get("about:blank")  # or a link that differs only in its key loads nothing
        self.driver.get(url)

    def forget_everything(self):
        self.driver.execute_script("localStorage.clear(); sessionStorage.clear()")

    def watch_for_errors(self):
        self.driver.execute_script(_WATCH)

    @property
    def errors(self):
        return self.driver.execute_script("return window.errors ?? []")

    def find(self, selector):
        """Waits until it is shown."""

        def shown():
            try:
                found = self.driver.find_elements(By.CSS_SELECTOR, selector)
                return next((each for each in found if each.is_displayed()), None)
            except StaleElementReferenceException:
                return None

        return wait_until(shown, selector)

    def sees(self, selector, text):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        wait_until(lambda: text in self.driver.execute_script(script, selector), repr(text))

    def joined(self):
        self.find("[data-connection=live] #board[data-view]")
        self.watch_for_errors()

    def click(self, row, col):
        self._point_at(row, col)
        ActionChains(self.driver, 0).click().perform()

    def right_click(self, row, col):
        self._point_at(row, col)
        self._right_click()

    def shows(self, *picture):
        """Waits until the canvas shows these rows."""
        asked = {"rows": list(range(len(picture))), "cols": list(range(len(picture[0])))}
        seen = None

        def matches():
            nonlocal seen
            cells = self.driver.execute_script(_READ_CANVAS, asked | {"players": [1, 2, 3]})
            seen = ["".join(symbol for symbol, _ in row) for row in cells]
            return seen == list(picture)

        try:
            wait_until(matches)
        except AssertionError:
            raise AssertionError(f"the canvas shows {seen}, not {list(picture)}") from None

    def _point_at(self, row, col):
        x, y, side = self.driver.execute_script(_VIEW)
        actions = ActionChains(self.driver, 0)
        spot = round(x + (col + 0.5) * side), round(y + (row + 0.5) * side)
        actions.w3c_actions.pointer_action.move_to_location(*spot)
        actions.perform()
