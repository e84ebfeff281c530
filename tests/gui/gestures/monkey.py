from engine.problems.classics.monkey import CLIMB, GOTO, PUSH, operator_and_place
from gui.canvases.monkey import BANANAS, BOX, MONKEY


def make_move(user, action):
    canvas, (operator, place) = user.canvas, operator_and_place(action)
    if operator in (GOTO, PUSH):
        user.drag(
            canvas, canvas.places[MONKEY if operator == GOTO else BOX].center(), canvas.floor(place).center()
        )
    else:
        user.click(canvas, canvas.places[BOX if operator == CLIMB else BANANAS].center())
