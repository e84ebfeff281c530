from engine.problems.grids.terrain import STEPS


def make_move(user, action):
    view, (x, y), (dx, dy) = user.canvas.grid, user.canvas.state, STEPS[action]
    user.click(view, view.camera.centre((x + dx, y + dy)))
