from engine.problems.classics.hanoi import source_and_target


def make_move(user, action):
    canvas, (source, target) = user.canvas, source_and_target(action)
    disc = bytes(canvas.state).rindex(source)
    user.drag(canvas, canvas.places[disc].center(), canvas.peg_point(target))
