"""What a user does on the page."""

PHONE = {"width": 340, "height": 640}
MARKUP = "😀<b onmouseover=document.title=name><script>&amp;"


def solve(page, text):
    page.fill("#problem", text)
    page.click("#solve")


def drop(page, files):
    """`files` has each one's content under its name."""
    page.evaluate(
        """(files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, bytes] of files) {
                dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            }
            const event = new Event("drop", { bubbles: true, cancelable: true });
            document.querySelector("h1").dispatchEvent(Object.assign(event, { dataTransfer }));
        }""",
        [[name, list(content)] for name, content in files.items()],
    )


def review(page, name, content):
    drop(page, {name: content})
    page.click("#start")
    page.wait_for_selector("#rows[aria-busy=false]")


def fits_its_width(page):
    return page.evaluate("() => document.documentElement.scrollWidth <= window.innerWidth")
