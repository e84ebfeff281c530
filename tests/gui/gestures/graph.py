def make_move(user, action):
    view = user.canvas.map
    user.click(view, view.scene.pixel(action))
