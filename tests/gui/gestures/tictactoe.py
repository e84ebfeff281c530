def make_move(user, action):
    user.click(user.canvas, user.canvas.point_of(action))
