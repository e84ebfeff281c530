from engine.problems.classics.jugs import OUTSIDE, source_and_target


def make_move(user, action):
    canvas, (source, target) = user.canvas, source_and_target(action)
    if OUTSIDE in (source, target):
        user.click(canvas, canvas.button(min(source, target), fills=source == OUTSIDE).center())
    else:
        user.drag(canvas, canvas.places[source].center(), canvas.places[target].center())
