"""Gestures on a battle map in a browser."""

from itertools import pairwise


def square(page, row, column):
    return page.locator(f"#map-row-{row - 1} > .square").nth(column - 1)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, *corners):
    """Drags the mouse through squares, each a row and a column."""
    first, *rest = [middle(square(page, *each)) for each in corners]
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    page.mouse.up()


def touch(page, *paths):
    """Moves a finger along each path at once, which the browser is free to take as a scroll."""
    device = page.context.new_cdp_session(page)

    def send(kind, points):
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def steps(path):
        for (x, y), (to_x, to_y) in pairwise(path):
            yield from ((x + (to_x - x) * n / 4, y + (to_y - y) * n / 4) for n in range(1, 5))

    send("touchStart", [each[0] for each in paths])
    for points in zip(*map(steps, paths), strict=True):
        send("touchMove", points)
    send("touchEnd", [])
