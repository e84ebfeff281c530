from PySide6.QtCore import QPointF


def make_move(user, action):
    canvas = user.canvas
    block, target = canvas.problem.block_and_target(action)
    user.qtbot.waitUntil(lambda: canvas._progress == 1)
    if target == canvas.problem.table:
        point = canvas._floors[canvas._spots.index([])].center()
    else:
        point = canvas.places[target].center()
    user.click(canvas, canvas.places[block].center())
    user.click(canvas, QPointF(point))
